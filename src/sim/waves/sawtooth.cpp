#include "sim/waves/sawtooth.hpp"

#include <span>

namespace wavetank {
namespace {

/// A polynomial in s = sin²(kh/2), from s⁶ down to s. It leaves (1 − s)⁴·(1 + 4s + 10s²) of a wave along each axis:
/// nothing at 2 cells, 4 % at 3 and 98.6 % at 10.
constexpr std::array<double, 6> removed{-10, 36, -45, 20, 0, 0};

/// A filter that stopped short would make a ripple of its own. The change that an edit makes ends by itself.
constexpr std::array<float, SawtoothFilter::reach> ring_weights{1, 1, 1, 1, 1, 0.9F, 0.65F, 0.35F, 0.1F, 0, 0, 0};
constexpr std::size_t full_rings = 5;

/// The second difference of one cell along one axis, scaled so that a sawtooth comes through it unchanged.
struct Stencil {
    float low = 0;
    float high = 0;
    float pin = 0;
};

Stencil stencil_of(const Problem& problem, int i, int j, std::size_t axis) {
    Cell cell = problem.cell(i, j);
    if (cell.is_wall()) return {};
    if (problem.dense) {
        // Each side of a surface is filtered as if it had the tank's density.
        const float scale = 1 / std::max(1 / cell.density, (cell.links[2 * axis] + cell.links[2 * axis + 1]) / 2);
        for (float& link : cell.links) link *= scale;
        cell.pin *= scale;
        cell.stiffness /= cell.density;
    }
    if (cell.pin == 0) return {cell.links[2 * axis] / 4, cell.links[2 * axis + 1] / 4};
    const float low = cell.links[2 * axis];
    const float high = cell.links[2 * axis + 1];
    // The pin is not kept by direction, so each closed link takes a like share.
    const auto closed = static_cast<float>(std::max<std::ptrdiff_t>(std::ranges::count(cell.links, 0.0F), 1));
    const float pin = cell.pin * static_cast<float>((low == 0 ? 1 : 0) + (high == 0 ? 1 : 0)) / closed;
    // With the cell's own mass, the ripple that clings to a fixed wall is a mode of the filter too.
    const float greatest = std::max(4 * std::max(cell.courant * cell.courant / cell.stiffness, 1.0F), low + high + pin);
    return {low / greatest, high / greatest, pin / greatest};
}

}  // namespace

SawtoothFilter::SawtoothFilter(const Grid& grid, Rect rect, const std::vector<Place>& cells, double kept)
    : kept_(kept) {
    std::vector<int> numbers(rect.area(), -1);
    const auto wrapped = [](const Axis& axis, int cell) { return axis.periodic() ? axis.image(cell).cell : cell; };
    const auto number = [&](int i, int j) -> int* {
        if (!rect.contains(i, j)) {
            i = wrapped(grid.x, i);
            j = wrapped(grid.y, j);
            if (!rect.contains(i, j)) return nullptr;
        }
        return &numbers[static_cast<std::size_t>(j - rect.y0) * rect.width() + i - rect.x0];
    };
    const auto add = [&](int i, int j, float weight) {
        int* slot = number(i, j);
        if (slot == nullptr || *slot >= 0) return;
        *slot = static_cast<int>(entries_.size());
        entries_.push_back({{wrapped(grid.x, i), wrapped(grid.y, j)}, weight});
    };
    for (const auto [i, j] : cells) add(i, j, 1);
    std::size_t first = 0;
    for (const float weight : std::span(ring_weights).first(kept == 1 ? full_rings : ring_weights.size())) {
        for (const std::size_t end = entries_.size(); first < end; ++first) {
            const Place place = entries_[first].place;
            for_each_cell({-1, -1, 2, 2}, [&](int i, int j) { add(place[0] + i, place[1] + j, weight); });
        }
    }
    for (Entry& entry : entries_) {
        const auto [i, j] = entry.place;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const int* next = number(i + neighbors[side][0], j + neighbors[side][1]);
            entry.next[side] = next != nullptr && *next >= 0 ? *next : *number(i, j);
        }
    }
}

SawtoothFilter::Values SawtoothFilter::sawtooth(const Problem& problem, const Wave& wave) const {
    const std::size_t count = entries_.size();
    std::vector<std::array<Stencil, 2>> stencils(count);
    Values given(count);
    for (std::size_t n = 0; n < count; ++n) {
        const auto [i, j] = entries_[n].place;
        stencils[n] = {stencil_of(problem, i, j, 0), stencil_of(problem, i, j, 1)};
        given[n] = {wave.u.at(i, j), wave.velocity_dt.at(i, j)};
    }
    Values total(count);
    Values sum(count);
    for (const std::size_t axis : {0, 1}) {
        Values part(count);
        for (const double coefficient : removed) {
            for (std::size_t n = 0; n < count; ++n) sum[n] = part[n] + (given[n] - total[n]) * coefficient;
            for (std::size_t n = 0; n < count; ++n) {
                const auto [low, high, pin] = stencils[n][axis];
                const std::array<int, 4>& next = entries_[n].next;
                part[n] =
                    (sum[n] - sum[next[2 * axis]]) * low + (sum[n] - sum[next[2 * axis + 1]]) * high + sum[n] * pin;
            }
        }
        const Axis& along = axis == 0 ? problem.grid.x : problem.grid.y;
        for (std::size_t n = 0; n < count; ++n) {
            // A wave is steep across a PML, and is meant to be.
            const int place = entries_[n].place[axis];
            if (place >= along.before && place < along.before + along.cells) total[n] = total[n] + part[n];
        }
    }
    return total;
}

void SawtoothFilter::remove(const Problem& problem, Wave& wave, const Values& old,
                            const std::vector<Place>& wake) const {
    const Values now = sawtooth(problem, wave);
    for (std::size_t n = 0; n < entries_.size(); ++n) {
        const auto [i, j] = entries_[n].place;
        const double kept = std::ranges::binary_search(wake, entries_[n].place) ? 0 : kept_;
        const Vec2 change = (now[n] - old[n] * kept) * entries_[n].weight;
        wave.u.at(i, j) -= static_cast<float>(change.x);
        wave.velocity_dt.at(i, j) -= static_cast<float>(change.y);
    }
    const auto cut = [&](const Entry& entry) { return problem.shore(entry.place[0], entry.place[1]).cut; };
    if (kept_ < 1 && std::ranges::any_of(entries_, cut)) remove_wall_modes(problem, wave);
}

// Cells that a free wall has made light can ring faster than any wave that travels, so that ripple clings to the wall.
// Its eigenvalue of −L/mass is over 8, and each round leaves 1 − (eigenvalue/greatest)² of it.
void SawtoothFilter::remove_wall_modes(const Problem& problem, Wave& wave) const {
    constexpr int rounds = 12;
    const auto greatest = static_cast<float>(std::min(4 * std::pow(problem.least_index / problem.courant, 2), 16.0));
    const std::size_t count = entries_.size();
    std::vector<std::array<float, 5>> rows(count);  // the links and the pin, over the mass
    Values field(count);
    for (std::size_t n = 0; n < count; ++n) {
        const auto [i, j] = entries_[n].place;
        const Cell cell = problem.cell(i, j);
        field[n] = {wave.u.at(i, j), wave.velocity_dt.at(i, j)};
        if (cell.is_wall()) continue;
        const auto [west, east, south, north] = cell.links;
        const float least_mass = (2 * (west + east + south + north) + cell.pin) / greatest;
        const float scale = 1 / (greatest * std::max(cell.courant * cell.courant / cell.stiffness, least_mass));
        rows[n] = {west * scale, east * scale, south * scale, north * scale, cell.pin * scale};
    }
    const auto stiffened = [&](const Values& given) {
        Values result(count);
        for (std::size_t n = 0; n < count; ++n) {
            result[n] = given[n] * rows[n][4];
            for (std::size_t side = 0; side < neighbors.size(); ++side) {
                result[n] = result[n] + (given[n] - given[entries_[n].next[side]]) * rows[n][side];
            }
        }
        return result;
    };
    for (int round = 0; round < rounds; ++round) {
        const Values ripple = stiffened(stiffened(field));
        for (std::size_t n = 0; n < count; ++n) {
            const auto [i, j] = entries_[n].place;
            if (!problem.grid.tank().contains(i, j)) continue;
            field[n] = field[n] - ripple[n] * (entries_[n].weight * std::min(3 * (1 - kept_), 1.0));
            wave.u.at(i, j) = static_cast<float>(field[n].x);
            wave.velocity_dt.at(i, j) = static_cast<float>(field[n].y);
        }
    }
}

void remove_checkerboard(const Problem& problem, Wave& wave) {
    constexpr double near_limit = 0.68;  // where it stands four times as high as it would at a short step
    if (problem.courant < near_limit * problem.least_index) return;
    const Grid& grid = problem.grid;
    for (Patch* field : {&wave.u, &wave.velocity_dt}) {
        Patch part = *field;
        Patch next(field->rect);
        for (const std::size_t axis : {0, 1, 0, 1}) {
            for_each_cell(grid.all(), [&](int i, int j) {
                const auto step_to = [&](std::size_t side) {
                    const Axis::Image x = grid.x.image(i + neighbors[side][0]);
                    const Axis::Image y = grid.y.image(j + neighbors[side][1]);
                    return part.at(i, j) - x.sign * y.sign * part.at(x.cell, y.cell);
                };
                const auto [low, high, pin] = stencil_of(problem, i, j, axis);
                next.at(i, j) = low * step_to(2 * axis) + high * step_to(2 * axis + 1) + pin * part.at(i, j);
            });
            std::swap(part, next);
        }
        for_each_cell(grid.tank(), [&](int i, int j) { field->at(i, j) -= part.at(i, j); });
    }
}

}  // namespace wavetank
