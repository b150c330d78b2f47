#include "sim/grid/compile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/geometry/picture.hpp"
#include "scene/wave_kind.hpp"
#include "sim/grid/cut_cells.hpp"
#include "sim/grid/losses.hpp"
#include "sim/grid/pml.hpp"
#include "sim/grid/tile_builder.hpp"
#include "sim/water/bed.hpp"

namespace wavetank {
namespace {

/// The least index that the scene states as a number. Formulas and maps are only known once they are sampled.
double least_stated_index(const Scene& scene) {
    double least = 1;
    for (const Object& object : scene.objects) {
        if (object.is_wall() || scene.tank.is_water()) continue;
        if (!object.index.varies() && !object.speed.varies())
            least = std::min(least, object.plain_index(scene.tank.speed));
        if (object.grading != Grading::none) least = std::min(least, object.end_index);
    }
    return least;
}

/// Formulas and maps are checked where they are sampled.
void check_contrasts(const Scene& scene) {
    const auto check = [](const Distribution& given, std::string_view key, double tanks) {
        const double ratio = given.constant / tanks;
        if (given.varies() || ratio == 0 || (ratio >= 1 / greatest_contrast && ratio <= greatest_contrast)) return;
        given.where.fail(fmt::format("{} is {:g}, but must be within a millionfold of the tank's, which is {:g}", key,
                                     given.constant, tanks));
    };
    for (const Object& object : scene.objects) {
        if (object.is_wall() || scene.tank.is_water()) continue;
        check(object.speed, "speed", scene.tank.speed);
        if (scene.tank.is_sound()) check(object.density, "density", scene.tank.density);
    }
}

/// Indices cannot span more than this by themselves, so it is the fault of a medium with a speed.
void check_span_of_speeds(const Scene& scene, double least_index, double greatest_index) {
    constexpr double widest = max_index / min_index;
    if (greatest_index <= widest * least_index * (1 + 1e-6) || !has_own_speeds(scene)) return;
    const double speed = scene.tank.speed;
    const Object& culprit = *std::ranges::max_element(scene.objects, {}, [&](const Object& object) {
        if (object.is_wall() || object.speed.is_zero()) return -1.0;
        return object.speed.varies() ? infinity : std::abs(std::log(object.plain_index(speed)));
    });
    culprit.speed.where.fail(
        fmt::format("speeds run from {:g} to {:g} m/s, but may differ only {:g}-fold; tank.speed, which is {:g}, "
                    "is one of them",
                    speed / greatest_index, speed / least_index, widest, speed));
}

Grid grid_of(const Scene& scene, bool damped_pml) {
    // A free back and the extra damping are unstable together.
    return damped_pml ? Grid::of(scene.tank) : with_neumann_backs(Grid::of(scene.tank), scene);
}

void set_pml(Problem& problem) {
    problem.stretch_x = stretch_along(problem.grid.x, problem.courant, problem.layer_index);
    problem.stretch_y = stretch_along(problem.grid.y, problem.courant, problem.layer_index);
}

void set_time_step(Problem& problem, const Tank& tank, double least_index) {
    problem.least_index = least_index;
    problem.dt = WaveKind(tank).time_step(least_index);
    problem.typical_courant = problem.courant = tank.courant * least_index;
    set_pml(problem);
}

Rect tiles_over(Rect cells) {
    return {cells.x0 / tile_side, cells.y0 / tile_side, (cells.x1 + tile_side - 1) / tile_side,
            (cells.y1 + tile_side - 1) / tile_side};
}

void build_tiles(Problem& problem, const Scene& scene, const Painting& painting, Rect cells) {
    const Rect tiles = tiles_over(cells);
    const Grid& grid = problem.grid;
    TileBuilder builder(scene, painting, problem,
                        grid.tile(tiles.x0, tiles.y0).joined(grid.tile(tiles.x1 - 1, tiles.y1 - 1)));
    for_each_cell(tiles, [&](int column, int row) {
        problem.tiles[static_cast<std::size_t>(row) * grid.x.tiles() + column] = builder.build(column, row);
    });
}

/// Fills in what depends on all the tiles, and returns the least index that the time step must allow for.
double survey(Problem& problem, const Scene& scene) {
    const auto held = [&](Edge edge) { return (edge == Edge::fixed && !problem.sea) || edge == Edge::absorbing; };
    const auto pinned = [](const LinkRow& row) { return row.pin != Lanes{}; };
    const double stated = least_stated_index(scene);
    float least = 1;
    problem.level_can_drift = std::ranges::none_of(scene.tank.edges.all(), held);
    problem.dense = has_densities(scene);
    problem.greatest_index = 0;
    problem.pml_tiles = 0;
    auto tile = problem.tiles.begin();
    for_each_cell({0, 0, problem.grid.x.tiles(), problem.grid.y.tiles()}, [&](int column, int row) {
        if (problem.stretch_x[column] || problem.stretch_y[row]) tile->pml_slot = problem.pml_tiles++;
        least = std::min(least, tile->least_index);
        problem.greatest_index = std::max<double>(problem.greatest_index, tile->greatest_index);
        problem.level_can_drift =
            problem.level_can_drift && !(tile->links && std::ranges::any_of(*tile->links, pinned));
        ++tile;
    });
    if (problem.greatest_index == 0) problem.greatest_index = 1;  // it is all wall
    check_span_of_speeds(scene, std::min<double>(least, stated), problem.greatest_index);
    return least < static_cast<float>(stated) ? least : stated;
}

/// The cells along one axis whose coefficients depend on the stretch from `low` to `high`, given as Grid::place().
std::array<int, 2> cells_reached(const Axis& axis, double low, double high) {
    constexpr int reach = std::max(CutCells::reach, DensityMap::reach) + 1;
    const bool at_start = low - reach <= axis.before;
    const bool at_end = high + reach >= axis.before + axis.cells - 1;
    if (axis.periodic() && (at_start || at_end)) return {0, axis.total()};
    const auto cell = [&](double place) { return static_cast<int>(std::clamp<double>(place, 0, axis.total())); };
    return {at_start ? 0 : cell(low - reach), at_end ? axis.total() : cell(high + reach + 1)};
}

Rect cells_changed(const Scene& scene, const Scene& before, const Grid& grid) {
    const std::vector<Object>& now = scene.objects;
    const std::vector<Object>& then = before.objects;
    const auto [now_first, then_first] = std::ranges::mismatch(now, then);
    const auto [now_end, then_end] = std::mismatch(now.rbegin(), std::make_reverse_iterator(now_first), then.rbegin(),
                                                   std::make_reverse_iterator(then_first));
    Rect changed;
    for (const std::span objects : {std::span(now_first, now_end.base()), std::span(then_first, then_end.base())}) {
        for (const Object& object : objects) {
            if (object.invert) return grid.all();
            const Box box = bounds(outline(object, grid.cell));
            if (box.empty()) continue;
            const auto [x0, x1] = cells_reached(grid.x, grid.place(box.low).x, grid.place(box.high).x);
            const auto [y0, y1] = cells_reached(grid.y, grid.place(box.low).y, grid.place(box.high).y);
            changed = changed.joined({x0, y0, x1, y1});
        }
    }
    return changed;
}

/// In water, land is a free wall, and so is a fixed one.
Scene with_free_banks(const Scene& scene) {
    Scene banks{.tank = scene.tank, .objects = scene.objects, .folder = scene.folder};
    for (Object& object : banks.objects) {
        if (object.material == Material::fixed || object.is_land()) object.material = Material::free;
    }
    return banks;
}

/// The tiles over some cells, whose depths are known.
void build_sea(Problem& problem, const Scene& scene, Rect cells) {
    const Scene banks = with_free_banks(scene);
    build_tiles(problem, banks, Painting(banks.objects, scene.tank.cell()), cells);
    lay_beds(problem, scene.tank, tiles_over(cells));
    survey(problem, scene);
}

/// `earlier` may have parts that can be used again.
std::shared_ptr<const Problem> compile_traced(const Scene& scene, const Problem* earlier = nullptr) {
    const Painting painting(scene.objects, scene.tank.cell());
    auto problem = std::make_shared<Problem>();
    problem->layer_damping = scene.tank.layer_damping;
    problem->damped_pml = needs_damped_pml(scene, painting);
    problem->grid = grid_of(scene, problem->damped_pml);
    problem->tiles.resize(static_cast<std::size_t>(problem->grid.x.tiles()) * problem->grid.y.tiles());
    if (scene.tank.is_water()) {
        problem->sea.emplace();
        sound_depths(*problem, scene, painting, tiles_over(problem->grid.all()));
        design_sea(*problem, scene.tank, survey_depths(*problem, scene),
                   earlier != nullptr && earlier->sea ? earlier->sea->columns : nullptr);
        set_pml(*problem);
        build_sea(*problem, scene, problem->grid.all());
        return problem;
    }
    // The second pass is for a formula or a map that goes below every stated index.
    double least_index = least_stated_index(scene);
    do {
        problem->layer_index = layer_index(scene, painting, least_index);
        set_time_step(*problem, scene.tank, least_index);
        build_tiles(*problem, scene, painting, problem->grid.all());
        least_index = survey(*problem, scene);
    } while (least_index < problem->least_index);
    return problem;
}

bool act_alike(const Scene& scene, const Scene& before) {
    return std::ranges::equal(scene.objects, before.objects, &Object::acts_like);
}

bool same_but_for_rates(Tank tank, const Tank& other) {
    tank.speed = other.speed;
    tank.damping = other.damping;
    return tank == other;
}

/// The stiffness is a square of the Courant number, so the speed changes only the time step and the losses.
std::shared_ptr<const Problem> with_rates(const Problem& problem, const Tank& tank, const Tank& before) {
    auto result = std::make_shared<Problem>(problem);
    set_time_step(*result, tank, problem.least_index);
    update_losses(*result, tank, before);
    return result;
}

std::shared_ptr<const Problem> recompile_traced(const Scene& scene, const Scene& before,
                                                std::shared_ptr<const Problem> problem) {
    const auto afresh = [&] { return compile_traced(scene, problem.get()); };
    // A medium's own speed does not follow the tank's, so its stiffness changes.
    const bool rescales = !problem->sea && (scene.tank.speed == before.tank.speed || !has_own_speeds(before));
    const bool same_tank = rescales ? same_but_for_rates(scene.tank, before.tank) : scene.tank == before.tank;
    if (!same_tank || scene.folder != before.folder) return afresh();
    if (grid_of(scene, problem->damped_pml) != problem->grid) return afresh();
    if (sources_form_waveguide(scene) != sources_form_waveguide(before)) return afresh();
    if (scene.tank != before.tank) problem = with_rates(*problem, scene.tank, before.tank);
    if (act_alike(scene, before)) return problem;

    const Painting painting(scene.objects, scene.tank.cell());
    if (needs_damped_pml(scene, painting) != problem->damped_pml) return afresh();
    if (layer_index(scene, painting, problem->least_index) != problem->layer_index) return afresh();
    if (has_densities(scene) != problem->dense || has_own_speeds(scene) != has_own_speeds(before)) return afresh();
    auto result = std::make_shared<Problem>(*problem);
    const Rect changed = cells_changed(scene, before, problem->grid);
    if (result->sea) {
        if (!changed.empty()) sound_depths(*result, scene, painting, tiles_over(changed));
        if (survey_depths(*result, scene) != result->sea->columns->design().deepest) return afresh();
        if (!changed.empty()) build_sea(*result, scene, changed);
        return result;
    }
    if (!changed.empty()) build_tiles(*result, scene, painting, changed);
    return survey(*result, scene) == problem->least_index ? result : afresh();
}

bool has_pictures(const Scene& scene) {
    return std::ranges::find(scene.objects, Shape::picture, &Object::shape) != scene.objects.end();
}

/// What the coefficients depend on, with plain walls and media in place of pictures.
Scene with_pictures_traced(const Scene& scene) {
    return {.tank = scene.tank, .objects = traced_objects(scene), .sources = scene.sources, .folder = scene.folder};
}

}  // namespace

std::shared_ptr<const Problem> compile(const Scene& scene) {
    check_contrasts(scene);
    return has_pictures(scene) ? compile_traced(with_pictures_traced(scene)) : compile_traced(scene);
}

std::shared_ptr<const Problem> recompile(const Scene& scene, const Scene& before,
                                         const std::shared_ptr<const Problem>& problem) {
    // A change of view need not look at any picture.
    if (act_alike(scene, before) && scene.tank == before.tank && scene.folder == before.folder &&
        scene.sources == before.sources) {
        return problem;
    }
    check_contrasts(scene);
    if (!has_pictures(scene) && !has_pictures(before)) return recompile_traced(scene, before, problem);
    return recompile_traced(with_pictures_traced(scene), with_pictures_traced(before), problem);
}

}  // namespace wavetank
