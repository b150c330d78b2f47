#include "gui/widgets/overlays/legend_places.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gui/widgets/paint.hpp"
#include "scene/geometry/outline.hpp"

namespace wavetank {
namespace {

/// With more objects than this, they are a pattern, of which any part will do.
constexpr std::size_t most_avoided_objects = 32;

Area in_corner(Area picture, const LegendForm& form, bool right, bool top) {
    const ImVec2 low{std::round(right ? picture.high.x - form.inset.x - form.size.x : picture.low.x + form.inset.x),
                     std::round(top ? picture.low.y + form.inset.y : picture.high.y - form.inset.y - form.size.y)};
    return {low, low + form.size};
}

/// Rough, since this is done for every frame.
std::vector<std::vector<ImVec2>> outlines_in_picture(const Scene& scene, const Projection& projection) {
    std::vector<std::vector<ImVec2>> outlines;
    if (scene.objects.size() > most_avoided_objects) return outlines;
    for (const Object& object : scene.objects) {
        if (!object.visible || object.shape == Shape::picture || object.shape == Shape::text) continue;
        for (const Contour& contour : outline(object, scene.tank.size.x / 40)) {
            std::vector<ImVec2>& points = outlines.emplace_back();
            for (const Vec2 point : contour) {
                if (const auto at = projection.at(point)) points.push_back(*at);
            }
        }
    }
    return outlines;
}

}  // namespace

LegendPlaces::LegendPlaces(OverlayPen& pen, const Projection& projection, const Scene& scene)
    : pen_(&pen), projection_(&projection), scene_(&scene) {}

float LegendPlaces::share_over_tank(Area area) const {
    constexpr int side = 6;
    const Vec2 size = scene_->tank.true_size();
    const ImVec2 corner = area.low - projection_->area().low;
    int inside = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const auto point = projection_->camera().on_plane(
                {corner.x + area.width() * column / (side - 1.0), corner.y + area.height() * row / (side - 1.0)});
            if (point && point->x > 0 && point->x < size.x && point->y > 0 && point->y < size.y) ++inside;
        }
    }
    return static_cast<float>(inside) / (side * side);
}

int LegendPlaces::objects_in(Area area) {
    if (!outlines_) outlines_ = outlines_in_picture(*scene_, *projection_);
    return static_cast<int>(std::ranges::count_if(*outlines_, [&](const std::vector<ImVec2>& points) {
        for (std::size_t n = 0; n < points.size(); ++n) {
            if (crosses(points[n], points[(n + 1) % points.size()], area)) return true;
        }
        return false;
    }));
}

float LegendPlaces::cost_of(Area area) {
    const float marks = 20.0F * static_cast<float>(pen_->clutter(area));
    const float share = share_over_tank(area);
    return share == 0 ? marks : marks + 4 + 10 * share + 8.0F * static_cast<float>(objects_in(area));
}

void LegendPlaces::place(std::span<const LegendForm> forms, bool right) {
    const Area picture = pen_->area();
    const LegendForm* chosen = forms.data();
    Area best = in_corner(picture, *chosen, right, false);
    // Under a camera that moves by itself, it would hop from corner to corner.
    const View& view = scene_->view;
    const bool still = view.mode == ViewMode::flat || (view.turntable == 0 && view.sway == 0);
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t n = 0; still && n < 4 * forms.size(); ++n) {
        const LegendForm& form = forms[n / 4];
        const float strain = 0.25F * static_cast<float>(n);
        if (strain >= least || form.size.x > picture.width() || form.size.y > picture.height()) continue;
        const Area area = in_corner(picture, form, right == (n % 4 < 2), n % 2 == 1);
        const float cost = strain + cost_of(area);
        if (cost >= least) continue;
        least = cost;
        chosen = &form;
        best = area;
    }
    ImGui::GetBackgroundDrawList()->AddRectFilled(best.low, best.high, pen_->plate(), theme::gap * pen_->gui().scale());
    chosen->paint(best);
    pen_->keep_clear(best);
}

}  // namespace wavetank
