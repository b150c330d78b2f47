#include "gui/panels/modes/sand_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gl/loader.hpp"
#include "gui/widgets/overlays/projection.hpp"
#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

bool hidden_by_wall(const Problem& problem, const Projection& projection, ImVec2 pixel) {
    const std::optional<Vec2> top = projection.under(pixel);
    if (!top) return false;
    const Vec2 place = problem.grid.place(*top);
    const auto cell = [](double at) { return static_cast<int>(std::clamp(std::round(at), -1.0, 2.0 * max_grid_side)); };
    return problem.grid.tank().contains(cell(place.x), cell(place.y)) && problem.in_wall(cell(place.x), cell(place.y));
}

/// In units of Gui::scale(), from the top left of the area.
std::vector<Place> grains_in_sight(const Sand& sand, const Gui& gui, Area area, const Scene& scene,
                                   const Problem& problem) {
    const Projection projection(area, scene);
    const bool flat = scene.view.mode == ViewMode::flat;
    std::vector<Place> places;
    for (const Sand::Grain& grain : sand.grains()) {
        const std::optional<ImVec2> pixel = projection.at(sand.grid().center(0, 0) + grain.place * sand.grid().cell, 0);
        if (!pixel || !area.contains(*pixel)) continue;
        if (!flat && hidden_by_wall(problem, projection, *pixel)) continue;
        const ImVec2 offset = (*pixel - area.low) * (1 / gui.scale());
        places.push_back({static_cast<int>(std::lround(offset.x)), static_cast<int>(std::lround(offset.y))});
    }
    return places;
}

}  // namespace

void SandPicture::draw(const Sand& sand, const Gui& gui, Area area, const Scene& scene, const Problem& problem) {
    using Rgba = std::array<unsigned char, 4>;
    const std::vector<Place> grains = grains_in_sight(sand, gui, area, scene, problem);
    if (grains.empty()) return;
    const float unit = gui.scale();
    const Rect all{0, 0, static_cast<int>(area.width() / unit), static_cast<int>(area.height() / unit)};
    if (all.empty()) return;
    texels_.assign(4 * all.area(), 0);
    const auto paint = [&](int offset, Rgba color) {
        for (const Place& grain : grains) {
            const Rect dot = Rect{grain[0] + offset, grain[1] + offset, grain[0] + offset, grain[1] + offset}.grown(1);
            for_each_cell(dot.clipped(all), [&](int x, int y) {
                std::ranges::copy(color, &texels_[4 * (static_cast<std::size_t>(y) * all.width() + x)]);
            });
        }
    };
    paint(1, {40, 28, 10, 200});  // a shadow, which keeps them visible on a pale surface
    paint(0, {246, 222, 160, 255});
    if (!texture_) texture_.emplace("sand");
    texture_->resize(all.width(), all.height(), GL_RGBA8);
    texture_->upload(std::span<const unsigned char>(texels_));
    const ImVec2 size = ImVec2(static_cast<float>(all.width()), static_cast<float>(all.height())) * unit;
    ImGui::GetBackgroundDrawList()->AddImage(texture_id(texture_->id()), area.low, area.low + size);
}

}  // namespace wavetank
