#include "response/far_field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "response/experiment.hpp"
#include "response/rim.hpp"
#include "scene/row.hpp"
#include "scene/schema/check.hpp"
#include "sim/grid/compile.hpp"
#include "sim/sources/imprint.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Complex = std::complex<double>;

constexpr int far_angles = 721;

/// A source that sends beyond the contour, where Green's identity needs there to be none.
const Source* source_on(const Rim& rim, const Grid& grid, std::span<const Source> sources, const Folder& folder) {
    const auto touches = [&](Vec2 point) {
        return std::ranges::any_of(rim.links, [&](const RimLink& link) {
            return length(grid.center(link.outer[0], link.outer[1]) - point) < 2.5 * grid.cell;
        });
    };
    const auto found = std::ranges::find_if(sources, [&](const Source& source) {
        if (source.amplitude == 0) return false;
        if (source.has_outline()) {
            const Patch ink = Imprint(grid, source, folder).cover(1);
            return std::ranges::any_of(rim.links, [&](const RimLink& link) {
                return ink.rect.contains(link.inner[0], link.inner[1]) && ink.at(link.inner[0], link.inner[1]) > 1e-2;
            });
        }
        if (source.shape == SourceShape::line) return touches(source.from) || touches(source.to);
        for (int pole = 0; pole < (source.is_multipole() ? source.poles : 1); ++pole) {
            if (touches(pole_of(source, pole, 0).position)) return true;
        }
        return false;
    });
    return found != sources.end() ? &*found : nullptr;
}

struct FarPlan {
    std::vector<Rim> rims;
    std::optional<Scene> empty;  ///< whose wave is to be taken away
};

FarPlan plan_far_field(const Scene& scene) {
    std::vector<std::string> ignored;
    Scene still = still_scene(scene, ignored);
    const std::shared_ptr<const Problem> problem = compile(still);
    const std::vector<Source> sources = with_rows_as_points(still.sources);
    const std::vector<Rim> rims = find_rims(*problem);
    FarPlan plan;
    std::ranges::copy_if(rims, std::back_inserter(plan.rims), [&](const Rim& rim) {
        return source_on(rim, problem->grid, sources, scene.folder) == nullptr;
    });
    if (!plan.rims.empty()) return plan;

    // A plane wave has no far field, but what objects scatter from it has.
    std::vector<Source> others = sources;
    std::erase_if(others, [](const Source& source) { return source.shape == SourceShape::line; });
    const Source* stray = source_on(rims[0], problem->grid, others, scene.folder);
    const bool had_objects = !std::exchange(still.objects, {}).empty();
    const std::shared_ptr<const Problem> bare = compile(still);
    const auto [i, j] = rims[0].links[rims[0].links.size() / 2].outer;
    const bool same_water = problem->sea
                                ? problem->sea->depth(i, j) == bare->sea->depth(i, j)
                                : std::abs(problem->speed_in(problem->cell(i, j)) / still.tank.speed - 1) < 1e-3;
    if (stray == nullptr && had_objects && same_water && find_rims(*bare) == rims) return {rims, std::move(still)};
    if (stray == nullptr) stray = source_on(rims[0], problem->grid, sources, scene.folder);
    throw InputError(
        fmt::format("{} reaches an open edge, so it has no far field of its own; keep it three cells clear",
                    kind_and_name("source", stray->name)));
}

/// The phasors on the cells of the grid.
class NearField {
public:
    NearField(const SteadyWave& wave, const SteadyWave* less)
        : wave_(wave), less_(less), tank_(wave.problem->grid.tank()) {}

    [[nodiscard]] Complex at(Place place) const {
        const std::size_t n = static_cast<std::size_t>(place[1] - tank_.y0) * tank_.width() + (place[0] - tank_.x0);
        return Complex(wave_.phasors[n]) - (less_ != nullptr ? Complex(less_->phasors[n]) : 0);
    }

    /// The κ² of LU + κ²U = 0 along the rim. Fitted to the wave itself, it holds for any kind and any damping.
    [[nodiscard]] Complex eigenvalue(const Rim& rim) const {
        constexpr std::size_t clear_of_walls = 2;
        Complex sum;
        double squares = 0;
        for (std::size_t n = clear_of_walls; n + clear_of_walls < rim.links.size(); ++n) {
            const auto [i, j] = rim.links[n].inner;
            if (!tank_.grown(-1).contains(i, j)) continue;
            const Complex here = at({i, j});
            for (const auto& [di, dj] : neighbors) sum += std::conj(here) * (here - at({i + di, j + dj}));
            squares += std::norm(here);
        }
        return squares > 0 ? sum / squares : 1;
    }

private:
    const SteadyWave& wave_;
    const SteadyWave* less_;
    Rect tank_;
};

/// Per cell, of the grid's plane wave in that direction.
Complex wavenumber_towards(Vec2 way, Complex eigenvalue) {
    Complex k = std::sqrt(eigenvalue);
    for (int round = 0; round < 5; ++round) {
        k -= (4.0 - 2.0 * std::cos(k * way.x) - 2.0 * std::cos(k * way.y) - eigenvalue) /
             (2 * way.x * std::sin(k * way.x) + 2 * way.y * std::sin(k * way.y));
    }
    return k;
}

/// One axis's factor of a plane wave that comes in from far away, with its reflection, for each cell.
std::vector<Complex> incoming_along(const Axis& axis, Complex k, double cosine, const std::optional<Baffle>& baffle) {
    const double middle = axis.before + (axis.cells - 1) / 2.0;
    const auto wave = [&](double place) { return std::exp(Complex(0, place - middle) * k * cosine); };
    std::vector<Complex> values(axis.total());
    for (int n = axis.before; n < axis.before + axis.cells; ++n)
        values[n] = wave(n) + (baffle ? baffle->reflection(cosine) * wave(2 * baffle->place - n) : 0);
    return values;
}

/// Green's identity on the grid: the sum over the contour is that of the sources inside, each weighed by the plane
/// wave.
Complex radiated(const NearField& near_field, const Grid& grid, const Rim& rim, Vec2 way, Complex eigenvalue) {
    const Complex k = wavenumber_towards(way, eigenvalue);
    const std::vector<Complex> along_x = incoming_along(grid.x, k, way.x, rim.across_x);
    const std::vector<Complex> along_y = incoming_along(grid.y, k, way.y, rim.across_y);
    const auto plane = [&](Place place) { return along_x[place[0]] * along_y[place[1]]; };
    Complex sum;
    for (const auto& [inner, outer, weight] : rim.links)
        sum += weight * (near_field.at(inner) * plane(outer) - near_field.at(outer) * plane(inner));
    return sum / 4.0;
}

bool faces(const Rim& rim, Vec2 way) {
    const auto clear_of = [](const std::optional<Baffle>& baffle, double along) {
        return !baffle || baffle->open * along > -1e-9;
    };
    return clear_of(rim.across_x, way.x) && clear_of(rim.across_y, way.y);
}

FarField transform_rims(const FarPlan& plan, const SteadyWave& wave, const Runner& runner) {
    FarField pattern{.frequency = wave.frequency, .scattered = plan.empty.has_value(), .warnings = wave.warnings};
    const std::optional<SteadyWave> incident =
        plan.empty ? std::optional(steady_wave(*plan.empty, wave.frequency, runner)) : std::nullopt;
    const NearField near_field(wave, incident ? &*incident : nullptr);
    for (int n = 0; n < far_angles; ++n) pattern.angles.push_back(-180 + 360.0 * n / (far_angles - 1));
    pattern.values.assign(far_angles, {NAN, NAN});
    for (const Rim& rim : plan.rims) {
        const Complex eigenvalue = near_field.eigenvalue(rim);
        for (int n = 0; n < far_angles; ++n) {
            const Vec2 way = direction(radians(pattern.angles[n]));
            if (faces(rim, way)) pattern.values[n] = radiated(near_field, wave.problem->grid, rim, way, eigenvalue);
        }
    }
    return pattern;
}

}  // namespace

std::vector<double> FarField::amplitudes() const {
    std::vector<double> result(values.size());
    std::ranges::transform(values, result.begin(), [](Complex value) { return std::abs(value); });
    return result;
}

std::vector<Column> FarField::table() const {
    std::vector<double> phases(values.size());
    std::ranges::transform(values, phases.begin(), [](Complex value) { return std::arg(value) / radians(1); });
    return {{"frequency", std::vector(values.size(), frequency)},
            {"angle", angles},
            {"amplitude", amplitudes()},
            {"phase", phases}};
}

void require_far_field(const Scene& scene) {
    plan_far_field(scene);
}

FarField far_field(const Scene& scene, double frequency, const Runner& runner) {
    const FarPlan plan = plan_far_field(scene);
    const double share = plan.empty ? 0.5 : 1;
    return transform_rims(plan, steady_wave(scene, frequency, runner.part(0, share)), runner.part(share, 1));
}

FarField far_field(const Scene& scene, const SteadyWave& wave, const Runner& runner) {
    return transform_rims(plan_far_field(scene), wave, runner);
}

}  // namespace wavetank
