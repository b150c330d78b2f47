#include "scene/substances.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/schema/defaults.hpp"

namespace wavetank {

std::span<const Substance> substances_for(WaveType wave) {
    static constexpr auto of_sound = std::to_array<Substance>({
        {"carbon dioxide", 267, 1.84},
        {"air", 343, 1.2},
        {"helium", 1007, 0.166},
        {"fat", 1450, 950},
        {"water", 1481, 998},
        {"soft tissue", 1540, 1050},
        {"rubber", 1550, 1100},
        {"acrylic", 2730, 1180},
        {"sandstone", 3000, 2300},
        {"bone", 3500, 1900},
        {"concrete", 3700, 2400},
        {"granite", 5800, 2700},
        {"steel", 5900, 7850},
        {"aluminium", 6320, 2700},
    });
    static constexpr auto of_light = std::to_array<Substance>({
        {.name = "vacuum", .index = 1},
        {.name = "water", .index = 1.333},
        {.name = "fused silica", .index = 1.458},
        {.name = "acrylic", .index = 1.49},
        {.name = "crown glass", .index = 1.517},
        {.name = "flint glass", .index = 1.62},
        {.name = "sapphire", .index = 1.77},
        {.name = "diamond", .index = 2.417},
    });
    if (wave == WaveType::sound) return of_sound;
    if (wave == WaveType::light) return of_light;
    return {};
}

Object made_of(Object medium, const Substance& substance, const Tank& tank) {
    medium.grading = Grading::none;
    medium.index = Object{}.index;
    medium.speed = {.constant = substance.speed};
    medium.density = {.constant = substance.density};
    if (!tank.is_light()) return medium;
    // An index is over the tank's own, which need not be a vacuum.
    const double vacuum = defaults_in<Tank>(tank).speed;
    if (tank.speed == vacuum) {
        medium.index.constant = substance.index;
    } else {
        medium.speed.constant = vacuum / substance.index;
    }
    return medium;
}

const Substance* substance_of(const Object& medium, const Tank& tank) {
    if (medium.index.varies() || medium.speed.varies() || medium.density.varies() || medium.grading != Grading::none)
        return nullptr;
    const auto density = [&](const Object& object) {
        return tank.is_sound() && object.density.constant > 0 ? object.density.constant : tank.density;
    };
    const auto near = [](double a, double b) { return std::abs(a / b - 1) < 1e-4; };
    const std::span<const Substance> all = substances_for(tank.wave);
    const auto found = std::ranges::find_if(all, [&](const Substance& substance) {
        const Object pure = made_of({}, substance, tank);
        return near(pure.plain_index(tank.speed), medium.plain_index(tank.speed)) &&
               near(density(pure), density(medium));
    });
    return found == all.end() ? nullptr : &*found;
}

}  // namespace wavetank
