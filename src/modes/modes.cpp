#include "modes/modes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "modes/search.hpp"
#include "modes/shapes.hpp"
#include "sim/grid/compile.hpp"
#include "sim/memory.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Fewer cells are a crack between walls, whose modes are the grid's and not the shape's.
constexpr std::ptrdiff_t least_region_cells = 9;
constexpr double shortest_target_wave = 4;
constexpr double shortest_accurate_wave = 10;

/// Whether two oscillations are the same to within a share of their frequency, and one of their decay.
bool oscillate_alike(const Oscillation& a, const Oscillation& b, double of_frequency, double of_decay) {
    return std::abs(a.rate() - b.rate()) <= of_frequency * 2 * pi * a.frequency + of_decay * a.decay;
}

void keep_nearest_modes(std::vector<Mode>& modes, const ModeRequest& request) {
    std::ranges::stable_sort(modes, {}, [&](const Mode& mode) { return std::abs(mode.frequency - request.target); });
    if (std::ssize(modes) > request.count) modes.resize(request.count);
}

/// The modes that a region's oscillations stand for, as far as they may be wanted.
std::vector<Mode> modes_from(std::vector<Oscillation> waves, const ModeSearch& search) {
    std::vector<double> frequencies(waves.size());
    std::ranges::transform(waves, frequencies.begin(), &Oscillation::frequency);
    const double reach = wanted_reach(search, frequencies);
    std::erase_if(waves,
                  [&](const Oscillation& wave) { return std::abs(wave.frequency - search.request.target) > reach; });
    std::ranges::sort(waves, {}, &Oscillation::frequency);
    // Partners that the grid has split keep their own shapes, since a blend of them would beat.
    const double of_decay = search.region.open || !search.region.even ? 2e-3 : 0;
    for (auto first = waves.begin(); first != waves.end();) {
        const auto end = std::find_if_not(
            first, waves.end(), [&](const Oscillation& wave) { return oscillate_alike(*first, wave, 5e-6, of_decay); });
        untangle({first, end}, search.region);
        first = end;
    }
    std::vector<Mode> modes;
    for (const Oscillation& wave : waves) {
        search.progress(1);
        const double splitting = grid_splitting(search.problem, search.kind, wave.frequency);
        const auto is_partner = [&](const Oscillation& other) {
            return oscillate_alike(wave, other, splitting, 10 * of_decay);
        };
        Mode& mode = modes.emplace_back(Mode{.frequency = wave.frequency});
        if (wave.decay > 0) mode.q = pi * wave.frequency / wave.decay;
        mode.degeneracy = static_cast<int>(std::ranges::count_if(waves, is_partner));
        set_shape(mode, wave, search.region, search.problem);
    }
    return modes;
}

/// Finding the regions of a huge grid takes a minute, so a coarse one tells first whether any is far over the limit.
void refuse_huge_shapes(Scene scene, const ModeRequest& request, const std::function<void()>& poll) {
    constexpr double coarse_cells = 250'000;
    const auto cells = static_cast<double>(Grid::of(scene.tank).tank().area());
    if (cells < 4.0 * most_standing_cells) return;
    scene.tank.resolution = static_cast<int>(scene.tank.resolution * std::sqrt(coarse_cells / cells));
    const std::shared_ptr<const Problem> coarse = compile(scene);
    std::vector<Region> regions = find_regions(*coarse, poll);
    if (!request.outside) keep_shapes(regions, coarse->grid);
    for (const Region& region : regions) {
        const double share = static_cast<double>(region.cells.size()) / static_cast<double>(coarse->grid.tank().area());
        if (region.open || !region.even || share * cells < 2.0 * most_standing_cells) continue;
        throw InputError(fmt::format(
            "modes are found for shapes of up to {} cells, and this has about {:.0f} million; lower tank.resolution",
            most_standing_cells, share * cells / 1e6));
    }
}

std::vector<Region> regions_to_search(const Problem& problem, const std::function<void()>& poll) {
    std::vector<Region> regions = find_regions(problem, poll);
    std::erase_if(regions, [&](const Region& region) {
        poll();
        const auto shows = [&](Place place) { return !problem.in_wall(place[0], place[1]); };
        return std::ranges::count_if(region.cells, shows) < least_region_cells;
    });
    if (regions.empty()) throw InputError("walls fill the tank, so it has no modes");
    std::ranges::stable_sort(regions, {}, [](const Region& region) { return region.bounds.x0; });
    return regions;
}

void drop_silent_regions(Modes& modes) {
    std::vector<Region> heard;
    for (std::size_t number = 0; number < modes.regions.size(); ++number) {
        if (std::ranges::count(modes.list, number, &Mode::region) == 0) continue;
        for (Mode& mode : modes.list) mode.region = mode.region == number ? heard.size() : mode.region;
        heard.push_back(std::move(modes.regions[number]));
    }
    modes.regions = std::move(heard);
}

void warn_about_modes(Modes& modes, const WaveKind& kind, int count, bool sure) {
    if (!sure) modes.warnings.emplace_back("some resonances lie too close together to tell apart, and may be missing");
    if (modes.list.empty()) {
        modes.warnings.emplace_back(
            "nothing rings here: the waves leave or die away within a few swings. "
            "A solid shape rings only once Outline or Inside out is set (outline or invert in a file)");
        return;
    }
    if (sure && std::ssize(modes.list) < count)
        modes.warnings.push_back(fmt::format("only {} of {} were found on this grid", modes.list.size(), count));
    const double cells = cells_per_wave(*modes.problem, kind, modes.list.back().frequency);
    if (cells >= shortest_accurate_wave) return;
    modes.warnings.push_back(fmt::format(
        "the highest has only {:.1f} cells to a wavelength, so its frequency is too low; raise the resolution", cells));
}

}  // namespace

Patch Modes::in_tank(const Mode& mode) const {
    Patch whole(problem->grid.tank());
    for (const auto& [i, j] : regions[mode.region].cells) whole.at(i, j) = mode.shape.at(i, j);
    return whole;
}

Modes find_modes(const Scene& scene, const ModeRequest& request, const ModeProgress& progress) {
    if (request.count < 1 || request.count > most_modes)
        throw InputError(fmt::format("the count of modes must be from 1 to {}, not {}", most_modes, request.count));
    const Scene bare{.tank = scene.tank, .objects = scene.objects, .folder = scene.folder};
    require_memory(Grid::of(bare.tank), 8);
    const std::function<void()> poll = [&] {
        if (progress) progress(0);
    };
    refuse_huge_shapes(bare, request, poll);
    Modes modes{compile(bare)};
    const Problem& problem = *modes.problem;
    const WaveKind kind(bare);
    const double highest = frequency_of_wave(problem, kind, shortest_target_wave);
    if (request.target < 0 || request.target > highest || std::isnan(request.target)) {
        throw InputError(
            fmt::format("this grid carries waves of up to {:.4g} Hz, so it has no modes near {:g} Hz; raise "
                        "tank.resolution",
                        highest, request.target));
    }
    modes.regions = regions_to_search(problem, poll);
    modes.outside_left_out = !request.outside && keep_shapes(modes.regions, problem.grid);

    bool sure = true;
    for (std::size_t number = 0; number < modes.regions.size(); ++number) {
        const Region& region = modes.regions[number];
        const ModeProgress in_region = [&](double share) {
            if (progress) progress((static_cast<double>(number) + share) / static_cast<double>(modes.regions.size()));
        };
        const ModeSearch search{problem, region, kind, request, in_region};
        Resonances waves = region.even && !region.open ? Resonances{standing_waves(search)} : find_resonances(search);
        sure = sure && waves.sure;
        for (Mode& mode : modes_from(std::move(waves.found), search)) {
            mode.region = number;
            modes.list.push_back(std::move(mode));
        }
        keep_nearest_modes(modes.list, request);
    }
    std::ranges::stable_sort(modes.list, {}, &Mode::frequency);
    drop_silent_regions(modes);
    warn_about_modes(modes, kind, request.count, sure);
    return modes;
}

}  // namespace wavetank
