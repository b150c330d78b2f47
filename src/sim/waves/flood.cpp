#include "sim/waves/flood.hpp"

#include <limits>
#include <utility>

namespace wavetank {
namespace {

/// In cells. A wall that jumps further is taken to be put down elsewhere, and the wave in between stays.
constexpr int longest_sweep = 3;

/// Fills dry cells with the mean of their wet neighbours, ring by ring.
class Flood {
public:
    /// With `uncovered`, it fills only what is water there, and only along its links.
    Flood(Wave& wave, const Problem& problem, const Problem* uncovered, const std::vector<Place>& dry)
        : wave_(wave), problem_(problem), uncovered_(uncovered), marks_(wave.rect().area(), Mark::wet) {
        for (const Place place : dry) mark(place) = Mark::dry;
        for (const Place place : dry) each_joined(place, Mark::wet, [&](Place, float) { queue(place); });
    }

    void spread(int rings) {
        for (; rings > 0 && !ring_.empty(); --rings) {
            const std::vector<Place> ring = std::exchange(ring_, {});
            for (const Place place : ring) fill(place);
            for (const Place place : ring) {
                mark(place) = Mark::wet;
                each_joined(place, Mark::dry, [&](Place next, float) { queue(next); });
            }
        }
    }

private:
    enum class Mark : char { dry, queued, wet };

    Mark& mark(Place place) { return marks_[wave_.velocity_dt.offset(place[0], place[1])]; }

    void queue(Place place) {
        if (std::exchange(mark(place), Mark::queued) == Mark::dry) ring_.push_back(place);
    }

    template <class Visit>
    void each_joined(Place place, Mark wanted, Visit visit) {
        const Cell cell = uncovered_ != nullptr ? uncovered_->cell(place[0], place[1]) : Cell{.stiffness = 1};
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const Place next{problem_.grid.x.image(place[0] + neighbors[side][0]).cell,
                             problem_.grid.y.image(place[1] + neighbors[side][1]).cell};
            if (cell.links[side] != 0 && wave_.rect().contains(next[0], next[1]) && mark(next) == wanted) {
                visit(next, cell.links[side]);
            }
        }
    }

    void fill(Place place) {
        double u = 0;
        double velocity_dt = 0;
        double links = 0;
        each_joined(place, Mark::wet, [&](Place from, double link) {
            links += link;
            if (problem_.cell(from[0], from[1]).pin > 0) return;  // a fixed wall does hold 0
            u += link * wave_.u.at(from[0], from[1]);
            velocity_dt += link * wave_.velocity_dt.at(from[0], from[1]);
        });
        wave_.u.at(place[0], place[1]) = static_cast<float>(u / links);
        wave_.velocity_dt.at(place[0], place[1]) = static_cast<float>(velocity_dt / links);
    }

    Wave& wave_;
    const Problem& problem_;
    const Problem* uncovered_;
    std::vector<Mark> marks_;
    std::vector<Place> ring_;
};

/// Along each row (axis 0) or column, the cells between a link that has opened and one that has closed.
void add_swept(std::vector<Place>& swept, const Problem& before, const Problem& after, Rect rect, std::size_t axis) {
    const std::size_t onward = 2 * axis + 1;
    const Rect lines = axis == 0 ? rect : Rect{rect.y0, rect.x0, rect.y1, rect.x1};
    const Axis& along = axis == 0 ? after.grid.x : after.grid.y;
    const int end = along.periodic() && lines.width() == along.total() ? lines.x1 + longest_sweep : lines.x1 - 1;
    for (int line = lines.y0; line < lines.y1; ++line) {
        const auto place = [&](int n) {
            Place result{line, line};
            result[axis] = n % along.total();
            return result;
        };
        const auto cell = [&](const Problem& problem, int n) { return problem.cell(place(n)[0], place(n)[1]); };
        const auto stays_wet = [&](int n) { return !cell(before, n).is_wall() && !cell(after, n).is_wall(); };
        int start = -1;  // the cell behind a link that has flipped, while that has no partner
        bool opened = false;
        for (int n = lines.x0; n < end; ++n) {
            const bool was_open = cell(before, n).links[onward] > 0;
            const bool is_open = cell(after, n).links[onward] > 0;
            if (was_open && is_open) continue;
            if (was_open == is_open || !stays_wet(n) || !stays_wet(n + 1)) {
                start = -1;
            } else if (start >= 0 && opened != is_open && n - start <= longest_sweep) {
                for (int inside = std::exchange(start, -1) + 1; inside <= n; ++inside) swept.push_back(place(inside));
            } else {
                start = n;
                opened = is_open;
            }
        }
    }
}

}  // namespace

void flood_walls(Wave& wave, const Problem& problem, int rings) {
    std::vector<Place> walls;
    for_each_cell(wave.rect(), [&](int i, int j) {
        if (problem.cell(i, j).is_wall()) walls.push_back({i, j});
    });
    Flood(wave, problem, nullptr, walls).spread(rings);
}

std::vector<Place> flood_wake(Wave& wave, const Problem& before, const Problem& after) {
    std::vector<Place> wake;
    for_each_cell(wave.rect(), [&](int i, int j) {
        if (before.cell(i, j).is_wall() && !after.cell(i, j).is_wall()) wake.push_back({i, j});
    });
    for (const std::size_t axis : {0, 1}) add_swept(wake, before, after, wave.rect(), axis);
    Flood(wave, before, &after, wake).spread(std::numeric_limits<int>::max());
    std::ranges::sort(wake);
    return wake;
}

}  // namespace wavetank
