#include <fmt/format.h>

#include "scene/formula.hpp"
#include "scene/lettering.hpp"
#include "scene/row.hpp"
#include "scene/schema/check.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

namespace {

std::optional<Fault> check_row(const std::string& what, const Source& row, const Tank& tank) {
    if (auto fault = check_inside(what, "position", row.position, tank)) return fault;
    for (const int number : {0, row.count - 1}) {
        const Vec2 end = place_in_row(row, number);
        if (!check_inside(what, "position", end, tank)) continue;
        return Fault{"spacing", fmt::format("{} does not fit in the tank: {} points that are {:g} m apart reach to "
                                            "[{:.4g}, {:.4g}]",
                                            what, row.count, row.spacing, end.x, end.y)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> check(const Source& source, const Tank& tank) {
    if (source.stop <= source.start) {
        return Fault{"stop", fmt::format("stop must be later than start, which is {:g}", source.start)};
    }
    if (source.motion == Motion::shuttle && 2 * source.pause >= source.period) {
        return Fault{"pause", fmt::format("pause must be under half of the period, which is {:g}", source.period)};
    }
    if (source.has_signal() && source.signal == Signal::formula) {
        try {
            const Formula checked(source.formula, Formula::Of::time);
        } catch (const InputError& error) {
            return Fault{"formula", fmt::format("bad formula \"{}\": {}", shortened(source.formula), error.what())};
        }
    }
    if (auto fault = check_band(source.band)) return fault;
    if (source.is_stamp() && source.follow == Follow::loudness)
        return Fault{"follow", "a stamp is pressed in an instant, so it can follow beats, but not loudness"};
    if (source.shape == SourceShape::picture && source.picture.empty())
        return Fault{"picture", "a picture needs the name of a file"};
    if (source.shape == SourceShape::text) {
        if (auto fault = check_lettering(outline_object(source))) return fault;
    }
    const std::string what = kind_and_name("source", source.name);
    if (source.is_row()) return check_row(what, source, tank);
    if (source.shape != SourceShape::line) return check_inside(what, "position", source.position, tank);
    if (source.from == source.to) return Fault{"to", "from and to are the same point, so the line has no length"};
    if (auto fault = check_inside(what, "from", source.from, tank)) return fault;
    return check_inside(what, "to", source.to, tank);
}

}  // namespace wavetank
