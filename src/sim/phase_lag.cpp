#include "sim/phase_lag.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <span>
#include <vector>

namespace wavetank {
namespace {

/// A piece of a path in one medium. Lengths are in cells.
struct Leg {
    double length = 0;
    double wavenumber = 0;
    double excess = 0;       ///< how much greater the grid's wavenumber is
    double grid_excess = 0;  ///< see PathLag::grid_angle
    double attenuation = 0;
    double admittance = 0;  ///< in any unit; not in water
};

/// A straight path, in cells of the grid.
struct Course {
    Vec2 from;
    Vec2 way;  ///< a unit vector
    /// To a probe or a screen. Walls do not end such a path, since the way round them is no shorter.
    std::optional<double> distance;
};

/// The cell that a place lies in, if that is one of the tank's.
std::optional<Place> tank_cell_at(const Grid& grid, Vec2 place) {
    const Rect tank = grid.tank();
    const double i = std::floor(place.x + 0.5);
    const double j = std::floor(place.y + 0.5);
    if (i >= tank.x0 && i < tank.x1 && j >= tank.y0 && j < tank.y1)
        return Place{static_cast<int>(i), static_cast<int>(j)};
    return std::nullopt;
}

/// Follows waves of one frequency.
class WaveTracer {
public:
    WaveTracer(const Problem& problem, double frequency) : problem_(&problem), frequency_(frequency) {}

    [[nodiscard]] std::vector<Leg> legs(const Course& course) const {
        constexpr double died_away = 3;  // nepers
        std::vector<Leg> legs;
        Cell last_cell;
        float last_depth = 0;
        double decay = 0;
        for (int n = 0; n + 0.5 < course.distance.value_or(infinity) && decay < died_away; ++n) {
            const std::optional<Place> place = tank_cell_at(problem_->grid, course.from + course.way * (n + 0.5));
            if (!place) break;
            const auto [i, j] = *place;
            const Cell cell = problem_->cell(i, j);
            const float depth = problem_->sea ? problem_->sea->depth(i, j) : 1;
            if (!course.distance && is_barred(i, j, course.way)) break;
            const bool open = !cell.is_wall() && depth > 0;
            // The dispersion of water takes a search, so depths within a hundredth count as one.
            if (open && (cell.courant != last_cell.courant || cell.loss != last_cell.loss ||
                         cell.density != last_cell.density || std::abs(depth - last_depth) > depth / 100)) {
                legs.push_back(problem_->sea ? water_leg(cell, depth, course.way) : plain_leg(cell, course.way));
                last_cell = cell;
                last_depth = depth;
            }
            if (legs.empty()) continue;
            ++legs.back().length;
            decay += legs.back().attenuation;
        }
        return legs;
    }

    /// Whether a course along an axis meets the same media as those beside it do, so that they are flat layers.
    [[nodiscard]] bool is_layered(const Course& course, std::span<const Leg> legs) const {
        if (problem_->sea || legs.size() < 3 || std::abs(course.way.x * course.way.y) > 1e-6) return false;
        double cells = 0;
        for (const Leg& leg : legs) cells += leg.length;
        const Vec2 aside = Vec2{-course.way.y, course.way.x} * (2 * pi / legs.front().wavenumber);
        for (int n = 0; n < cells; ++n) {
            const Vec2 place = course.from + course.way * (n + 0.5);
            for (const double wavelengths : {-0.5, -0.15, 0.15, 0.5}) {
                if (media_differ(place, place + aside * wavelengths)) return false;
            }
        }
        return true;
    }

private:
    /// A wall that is thinner than a cell shows only as a closed link.
    [[nodiscard]] bool is_barred(int i, int j, Vec2 way) const {
        const Cell cell = problem_->cell(i, j);
        const bool across = std::abs(way.x) > std::abs(way.y);
        const std::size_t ahead = (across ? 0 : 2) + ((across ? way.x : way.y) > 0 ? 1 : 0);
        return cell.is_wall() || cell.links.at(ahead) == 0 || (problem_->sea && problem_->sea->depth(i, j) <= 0);
    }

    [[nodiscard]] bool media_differ(Vec2 one, Vec2 other) const {
        const auto medium_at = [&](Vec2 place) {
            const std::optional<Place> at = tank_cell_at(problem_->grid, place);
            return at ? problem_->cell((*at)[0], (*at)[1]) : Cell{};
        };
        const Cell a = medium_at(one);
        const Cell b = medium_at(other);
        return !a.is_wall() && !b.is_wall() && std::abs(a.courant * a.density / (b.courant * b.density) - 1) > 0.01;
    }

    /// The differences in space make a wave slow, the more so along an axis. `offset` is what makes up for that.
    static double grid_excess(double wavenumber, Vec2 way, double offset) {
        return std::pow(wavenumber, 3) / 24 * (std::pow(way.x, 4) + std::pow(way.y, 4) - offset);
    }

    static double decay_per_step(const Cell& cell) { return cell.loss / (2.0 - cell.loss); }

    /// The differences in time make a wave fast, by the square of the medium's own Courant number.
    [[nodiscard]] Leg plain_leg(const Cell& cell, Vec2 way) const {
        const double k = 2 * pi * frequency_ * problem_->dt / cell.courant;
        // The next term of the series, which is 4 % of the first at ten cells a wavelength.
        const double square = cell.courant * cell.courant;
        const double fourths = std::pow(way.x, 4) + std::pow(way.y, 4);
        const double sixths = std::pow(way.x, 6) + std::pow(way.y, 6);
        const double next = (fourths - square) * (7 * fourths + square) / 1152 + (square * square - sixths) / 720;
        const double first = grid_excess(k, way, square);
        return {0,
                k,
                first + next * std::pow(k, 5),
                first,
                decay_per_step(cell) / cell.courant,
                1.0 / (cell.courant * cell.density)};
    }

    /// The levels are fitted at 22.5°, where cos⁴ + sin⁴ is 3/4.
    [[nodiscard]] Leg water_leg(const Cell& cell, double depth, Vec2 way) const {
        const WaterColumns& columns = *problem_->sea->columns;
        const SurfaceMode mode = columns.mode_at_frequency(depth, 2 * pi * frequency_ * problem_->sea->time_unit);
        const double k = mode.wavenumber;
        const double cells_per_step = mode.angular_frequency / k * columns.design().dt;
        return {0, k, columns.excess_wavenumber(depth, k, std::atan2(way.y, way.x)), grid_excess(k, way, 0.75),
                decay_per_step(cell) / cells_per_step};
    }

    const Problem* problem_;
    double frequency_;
};

/// The share of the power that gets through the legs, by their transfer matrices, at `tuning` times their frequency and
/// with `share` of the grid's error.
double power_through(std::span<const Leg> legs, double tuning, double share) {
    using Complex = std::complex<double>;
    constexpr Complex i{0, 1};
    Complex u = 1;
    Complex flow = legs.back().admittance;
    for (std::size_t n = legs.size() - 2; n > 0; --n) {
        const Leg& leg = legs[n];
        const double wavenumber = tuning * (leg.wavenumber + share * tuning * tuning * leg.excess);
        const Complex turn = std::exp((leg.attenuation - i * wavenumber) * leg.length);
        const Complex onward = (u + flow / leg.admittance) * turn / 2.0;
        const Complex back = (u - flow / leg.admittance) * std::conj(turn) / (2 * std::norm(turn));
        u = onward + back;
        flow = (onward - back) * leg.admittance;
    }
    const double first = legs.front().admittance;
    return 4 * first * legs.back().admittance / std::norm(first * u + flow);
}

LayerError layer_error(const Source& source, double frequency, double detuning, std::span<const Leg> legs) {
    constexpr int points = 160;
    constexpr double small_share = 1.0 / 64;
    LayerError worst{source.name};
    for (int n = 0; n <= points; ++n) {
        const double tuning = 1 + detuning * (2.0 * n / points - 1);
        const double exact = power_through(legs, tuning, 0);
        const double change = std::abs(power_through(legs, tuning, 1) - exact);
        if (change > worst.change) {
            worst.change = change;
            worst.frequency = tuning * frequency;
        }
        const double slope = std::abs(power_through(legs, tuning, small_share) - exact) / small_share;
        worst.linear_change = std::max({worst.linear_change, slope, worst.change});
    }
    return worst;
}

/// Whether a wave meets at least two faces that echo, and not so many media that following the echoes would take long.
bool has_echoes(std::span<const Leg> legs) {
    constexpr std::size_t most_legs = 1000;
    int faces = 0;
    for (std::size_t n = 1; n < legs.size(); ++n)
        faces += std::abs(legs[n].admittance / legs[n - 1].admittance - 1) > 0.02 ? 1 : 0;
    return faces >= 2 && legs.size() <= most_legs;
}

PathLag lag_along(const Source& source, std::span<const Leg> legs) {
    PathLag lag{source.name};
    for (const Leg& leg : legs) {
        lag.wavelengths += leg.length * leg.wavenumber / (2 * pi);
        lag.angle += leg.length * leg.excess;
        lag.grid_angle += leg.length * leg.grid_excess;
    }
    return lag;
}

std::vector<Course> courses_from(const Source& source, const Scene& scene, const Grid& grid) {
    constexpr std::size_t most_targets = 8;
    const Vec2 span = source.shape == SourceShape::line ? source.to - source.from : Vec2{};
    const double width = length(span);
    std::vector<Course> courses;
    if (width > 0) {
        // Not from its middle, where a wall often parts two lanes.
        for (const double along : {0.25, 0.75}) {
            for (const double side : {-1, 1})
                courses.push_back({grid.place(source.from + span * along), Vec2{-span.y, span.x} * (side / width)});
        }
    } else {
        for (const auto [x, y] : neighbors) courses.push_back({grid.place(source.middle()), Vec2{1.0 * x, 1.0 * y}});
    }
    std::vector<Course> aimed;
    const auto aim_at = [&](Vec2 target) {
        const Vec2 from =
            width > 0 ? source.from + span * std::clamp(dot(target - source.from, span) / (width * width), 0.0, 1.0)
                      : source.middle();
        if (const double distance = length(target - from); distance > 0)
            aimed.push_back({grid.place(from), (target - from) / distance, distance / grid.cell});
    };
    for (const Probe& probe : scene.probes) std::ranges::for_each(probe_points(probe), aim_at);
    for (const Screen& screen : scene.screens) aim_at((screen.from + screen.to) / 2);
    std::ranges::stable_sort(aimed, std::greater{}, &Course::distance);
    aimed.resize(std::min(aimed.size(), most_targets));
    courses.insert(courses.end(), aimed.begin(), aimed.end());
    return courses;
}

}  // namespace

PhaseLag phase_lag(const Scene& scene, const Problem& problem, double detuning) {
    constexpr std::size_t most_followed = 4;
    std::vector<const Source*> sources;
    for (const Source& source : scene.sources) {
        if (source.has_frequency() && source.amplitude != 0) sources.push_back(&source);
    }
    std::ranges::stable_sort(sources, std::greater{}, [](const Source* source) { return top_frequency(*source); });
    sources.resize(std::min(sources.size(), most_followed));

    PhaseLag worst;
    for (const Source* source : sources) {
        const double frequency = top_frequency(*source);
        const WaveTracer tracer(problem, frequency);
        for (const Course& course : courses_from(*source, scene, problem.grid)) {
            const std::vector<Leg> legs = tracer.legs(course);
            if (legs.empty()) continue;
            const PathLag lag = lag_along(*source, legs);
            if (!worst.path || std::abs(lag.angle) > std::abs(worst.path->angle)) worst.path = lag;
            if (course.distance || !has_echoes(legs) || !tracer.is_layered(course, legs)) continue;
            const LayerError error = layer_error(*source, frequency, detuning, legs);
            if (!worst.layers || error.change > worst.layers->change) worst.layers = error;
        }
    }
    return worst;
}

double top_frequency(const Source& source) {
    return std::max(source.frequency, source.signal == Signal::chirp ? source.end_frequency : 0);
}

}  // namespace wavetank
