#include "sim/sources/outline_layout.hpp"

#include <utility>

#include "scene/lettering.hpp"
#include "sim/grid/shore.hpp"
#include "sim/sources/imprint.hpp"
#include "sim/sources/line_layout.hpp"

namespace wavetank {

OutlineLayout::OutlineLayout(std::shared_ptr<const Problem> problem, const Source& source, const Folder& folder)
    : problem_(std::move(problem)), shape_(outline_object(source)), folder_(folder), stamp_(source.is_stamp()) {
    const Grid& grid = problem_->grid;
    const Imprint imprint(grid, source, folder);  // also for a stamp, so that a bad picture is refused now
    if (stamp_) return;
    const Patch across = imprint.rim_across();
    const Patch up = imprint.rim_up();
    for_each_cell(across.rect.clipped(grid.tank()), [&](int i, int j) {
        const Vec2 along{-up.at(i, j), across.at(i, j)};
        const double cells_long = length(along);
        if (cells_long < 1e-6) return;
        const Cell cell = problem_->cell(i, j);
        if (cell.is_wall()) return;
        const double share = share_of_line(*problem_, i, j, along / cells_long);
        const double strength = mobility(problem_->level(i, j, 0)) / cell.courant / cell.density;
        taps_.push_back({grid.index(i, j), 0, cells_long * share * strength});
        length_ += cells_long * grid.cell;
    });
}

std::shared_ptr<const OutlineLayout> OutlineLayout::of(const std::shared_ptr<const Problem>& problem,
                                                       const Source& source, const Folder& folder,
                                                       std::span<const std::shared_ptr<const OutlineLayout>> known) {
    const Object shape = outline_object(source);
    for (const auto& layout : known) {
        if (layout && layout->problem_ == problem && layout->shape_ == shape && layout->folder_ == folder &&
            layout->stamp_ == source.is_stamp()) {
            return layout;
        }
    }
    return std::make_shared<const OutlineLayout>(problem, source, folder);
}

Source OutlineLayout::as_line(Source source) const {
    const Vec2 middle = source.position;
    if (stamp_) source = {.name = source.name, .amplitude = 0};
    source.shape = SourceShape::line;
    source.from = middle - Vec2{length_ / 2, 0};
    source.to = middle + Vec2{length_ / 2, 0};
    source.imposed = false;
    source.motion = Motion::straight;
    source.velocity = {};
    return source;
}

void OutlineLayout::add_taps(std::vector<Tap>& taps, const Source& line, std::uint32_t number) const {
    const std::size_t first = taps.size();
    for (const Tap& tap : taps_) taps.push_back({tap.cell, number, tap.weight});
    if (problem_->sea) fit_to_depths(std::span(taps).subspan(first), *problem_, line);
}

}  // namespace wavetank
