#include "response/rim.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A place on the way round the tank.
struct RimStop {
    RimLink link;
    std::size_t heading;  ///< of the way there, as in `neighbors`
    bool open;
};

constexpr std::size_t opposite_side(std::size_t side) {
    return side ^ 1U;
}

Place beside(Place place, std::size_t side) {
    return {place[0] + neighbors[side][0], place[1] + neighbors[side][1]};
}

bool is_dry(const Problem& problem, Place place) {
    return problem.in_wall(place[0], place[1]) || problem.level(place[0], place[1], 0).is_wall();
}

Damping damping_at(const Problem& problem, Place place) {
    const auto& damping = problem.tile(place[0] / tile_side, place[1] / tile_side).damping;
    if (!damping) return {};
    return (*damping)[damping->size() == 1 ? 0 : place[1] % tile_side * tile_side + place[0] % tile_side];
}

/// Of the wall's surface in a cell of the tank, which the solvers know only as a loss.
double admittance_at(const Problem& problem, Place place) {
    const Damping damping = damping_at(problem, place);
    if (problem.sea) return damping.beach + damping.lining;
    const Cell cell = problem.cell(place[0], place[1]);
    return cell.is_wall() ? 0 : 2 * damping.g * cell.courant / cell.stiffness;
}

std::vector<RimStop> walk_round(const Problem& problem) {
    const Grid& grid = problem.grid;
    const Rect tank = grid.tank();
    const int x0 = grid.x.before > 0 ? tank.x0 + 1 : tank.x0;
    const int y0 = grid.y.before > 0 ? tank.y0 + 1 : tank.y0;
    const int x1 = grid.x.after > 0 ? tank.x1 - 1 : tank.x1;
    const int y1 = grid.y.after > 0 ? tank.y1 - 1 : tank.y1;
    std::vector<RimStop> stops;
    const auto walk = [&](Place place, std::size_t heading, std::size_t outwards, int count) {
        for (; count > 0; --count, place = beside(place, heading)) {
            const Place outer = beside(place, outwards);
            const bool open = tank.contains(outer[0], outer[1]) && !is_dry(problem, place) && !is_dry(problem, outer);
            stops.push_back({{place, outer, problem.between_walls(place[0], place[1]).links[outwards]}, heading, open});
        }
    };
    walk({x0, y0}, 1, 2, x1 - x0);
    walk({x1 - 1, y0}, 3, 1, y1 - y0);
    walk({x1 - 1, y1 - 1}, 0, 3, x1 - x0);
    walk({x0, y1 - 1}, 2, 0, y1 - y0);
    return stops;
}

/// A wall that is thinner than a cell only cuts a link.
bool leads_to(const Problem& problem, const RimStop& from, const RimStop& to) {
    if (!from.open || !to.open) return false;
    return from.heading != to.heading || problem.cell(from.link.inner[0], from.link.inner[1]).links[from.heading] > 0;
}

/// What the water at `last` meets on that side. Its place matters only to the ends of the contour, so the cell's face
/// is near enough.
Baffle baffle_beside(const Problem& problem, Place last, std::size_t side) {
    const Place next = beside(last, side);
    const std::size_t axis = side / 2;
    Baffle baffle{(last[axis] + next[axis]) / 2.0, static_cast<double>(last[axis] - next[axis])};
    const Cell cell = problem.cell(last[0], last[1]);
    if (!problem.grid.tank().contains(next[0], next[1])) {
        if ((axis == 0 ? problem.grid.x : problem.grid.y).image(next[axis]).sign < 0) baffle.admittance = infinity;
        return baffle;
    }
    // The cell beyond holds a sliver of water, unless a thin wall has cut the link.
    baffle.admittance = admittance_at(problem, last) + (cell.links[side] > 0 ? admittance_at(problem, next) : 0);
    const bool pinned = cell.pin > 0 || (cell.links[side] > 0 && problem.cell(next[0], next[1]).is_wall());
    if (pinned && baffle.admittance == 0 && !problem.sea) baffle.admittance = infinity;
    return baffle;
}

bool is_even(const Problem& problem, std::span<const RimStop> stretch) {
    const auto material = [&](Place place) {
        const auto [i, j] = place;
        const Cell cell = problem.cell(i, j);
        const Damping damping = damping_at(problem, place);
        const double pace = problem.sea ? std::min<double>(problem.sea->depth(i, j), deepest_cells) : cell.courant;
        return std::array<double, 4>{pace, cell.density, damping.rate, damping.attenuation};
    };
    const auto first = material(stretch[stretch.size() / 2].link.inner);
    return std::ranges::all_of(stretch, [&](const RimStop& stop) {
        return std::ranges::equal(material(stop.link.outer), first,
                                  [](double a, double b) { return std::abs(a - b) <= 1e-3 * b; });
    });
}

/// Nothing if it opens into a channel, or its walls have no simple images.
std::optional<Rim> rim_along(const Problem& problem, std::span<const RimStop> stretch, bool whole) {
    Rim rim;
    int corners = 0;
    for (std::size_t n = 0; n < stretch.size(); ++n) {
        rim.links.push_back(stretch[n].link);
        if (n > 0 && stretch[n].heading != stretch[n - 1].heading) ++corners;
    }
    if (whole) return rim;
    if (corners != 1 && corners != 2) return std::nullopt;
    const auto add = [&](const RimStop& end, std::size_t side) {
        std::optional<Baffle>& known = side < 2 ? rim.across_x : rim.across_y;
        const Baffle baffle = baffle_beside(problem, end.link.inner, side);
        if (!known) known = baffle;
        return std::abs(known->place - baffle.place) <= 2 &&
               std::abs(known->reflection(1) - baffle.reflection(1)) < 0.1;
    };
    add(stretch.front(), opposite_side(stretch.front().heading));
    return add(stretch.back(), stretch.back().heading) ? std::optional(rim) : std::nullopt;
}

}  // namespace

std::vector<Rim> find_rims(const Problem& problem) {
    if (problem.pml_tiles == 0)
        throw InputError(R"(a closed tank has no far field, since no wave leaves it; set tank.edges = "absorbing")");
    if (problem.grid.x.periodic() || problem.grid.y.periodic()) {
        throw InputError(
            R"(a tank with periodic edges has no far field, since it repeats without end; set tank.edges = "absorbing")");
    }
    std::vector<RimStop> stops = walk_round(problem);
    const auto breaks = [&](const RimStop& from, const RimStop& to) { return !leads_to(problem, from, to); };
    const auto first_break = std::ranges::adjacent_find(stops, breaks);
    if (first_break != stops.end()) std::ranges::rotate(stops, first_break + 1);
    const bool whole = !breaks(stops.back(), stops.front());

    std::vector<Rim> rims;
    for (std::span<const RimStop> rest = stops; !rest.empty();) {
        const auto before_break = static_cast<std::size_t>(std::ranges::adjacent_find(rest, breaks) - rest.begin());
        const std::span<const RimStop> stretch = rest.first(std::min(before_break + 1, rest.size()));
        rest = rest.subspan(stretch.size());
        std::optional<Rim> rim = rim_along(problem, stretch, whole);
        if (!rim) continue;
        if (!is_even(problem, stretch)) {
            throw InputError(problem.sea ? "the far field needs water of one depth all along the open edges"
                                         : "a medium reaches an open edge, and the far field needs the same one all "
                                           "along them; move it in, or make the tank larger");
        }
        rims.push_back(std::move(*rim));
    }
    if (!rims.empty()) return rims;
    throw InputError(
        "the far field needs open water round the tank, or beyond one straight wall across it, but here the wave "
        "leaves "
        "by a channel or past the end of a wall; make all the edges absorbing, and keep objects clear of them");
}

}  // namespace wavetank
