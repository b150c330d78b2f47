#include <fmt/format.h>

#include "scene/formula.hpp"
#include "scene/schema/check.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::optional<Fault> check_band(Vec2 band) {
    if (band.x < band.y) return std::nullopt;
    return Fault{"band", fmt::format("band is [{:g}, {:g}], but must rise, as [40, 200] does", band.x, band.y)};
}

std::optional<Fault> check(const Rain& rain, const Tank& /*tank*/) {
    return check_band(rain.band);
}

std::optional<Fault> check(const Music& music, const Tank& /*tank*/) {
    if (music.formula.empty()) return std::nullopt;
    try {
        const Formula checked(music.formula, Formula::Of::time);
    } catch (const InputError& error) {
        return Fault{"formula", fmt::format("bad formula \"{}\": {}", shortened(music.formula), error.what())};
    }
    return std::nullopt;
}

}  // namespace wavetank
