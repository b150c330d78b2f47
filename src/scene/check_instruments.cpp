#include "scene/check.hpp"

namespace wavetank {

std::optional<Fault> check(const Probe& probe, const Tank& tank) {
    return check_inside(kind_and_name("probe", probe.name), "position", probe.position, tank);
}

std::optional<Fault> check(const Screen& screen, const Tank& tank) {
    if (screen.from == screen.to) return Fault{"to", "from and to are the same point, so the screen has no length"};
    const std::string what = kind_and_name("screen", screen.name);
    if (auto fault = check_inside(what, "from", screen.from, tank)) return fault;
    return check_inside(what, "to", screen.to, tank);
}

}  // namespace wavetank
