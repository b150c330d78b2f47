#include "ui/overlays.hpp"

#include "render/renderer.hpp"
#include "sim/signal.hpp"
#include "ui/legends.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"

namespace wavetank {
namespace {

constexpr ImU32 source_color = IM_COL32(255, 196, 84, 255);
constexpr ImU32 probe_color = IM_COL32(255, 255, 255, 255);
constexpr ImU32 marker_edge = IM_COL32(14, 16, 20, 220);
/// More markers than this are drawn as plain dots, and more names would hide the waves.
constexpr std::size_t most_full_markers = 64;
constexpr std::size_t most_names = 12;

class Markers {
public:
    Markers(const Gui& gui, Area area, const Scene& scene)
        : list_(*ImGui::GetBackgroundDrawList()),
          gui_(gui),
          area_(area),
          scene_(scene),
          camera_(scene.view, scene.tank.true_size(),
                  {static_cast<int>(area.width()), static_cast<int>(area.height())}),
          height_(Renderer::marker_height(scene)),
          unit_(gui.scale()) {}

    [[nodiscard]] const Camera& camera() const { return camera_; }

    void draw(const Source& source, double time) const {
        const bool line = source.shape == SourceShape::line;
        const Vec2 start = moved(source, line ? source.from : source.position, time);
        const std::optional<Vec2> from = in_tank(start);
        if (!from) return;
        if (!line) {
            if (const auto head = pin(*from, source_color))
                dot(*head, scene_.sources.size() > most_full_markers ? 2 : 5);
            return;
        }
        const auto a = pin(*from, source_color);
        const auto b = pin(moved(source, source.to, time) + (*from - start), source_color);
        if (!a || !b) return;
        list_.AddLine(*a, *b, marker_edge, 5 * unit_);
        list_.AddLine(*a, *b, source_color, 2.5F * unit_);
        dot(*a, 3.5);
        dot(*b, 3.5);
    }

    void draw(const Probe& probe) const {
        const auto head = pin(probe.position, probe_color);
        if (!head) return;
        const float size = (scene_.probes.size() > most_full_markers ? 3.0F : 6.0F) * unit_;
        list_.AddNgonFilled(*head, size + 2 * unit_, marker_edge, 4);
        list_.AddNgonFilled(*head, size, probe_color, 4);
        if (scene_.probes.size() > most_names) return;
        const ImFont* font = gui_.font(Font::small);
        const std::string name = fitted(font, probe.name, 140 * unit_);
        const ImVec2 half = text_size(font, name) * 0.5F + ImVec2(5, 2) * unit_;
        const float lift = half.y + 11 * unit_;
        const ImVec2 middle{std::max(area_.low.x + half.x, std::min(head->x, area_.high.x - half.x)),
                            head->y - lift - half.y >= area_.low.y ? head->y - lift : head->y + lift};
        list_.AddRectFilled(middle - half, middle + half, theme::scrim, theme::rounding * unit_);
        paint_text(list_, font, middle, {0.5, 0.5}, theme::text, name);
    }

private:
    /// A moving source comes back in across a periodic edge, and is gone beyond any other.
    [[nodiscard]] std::optional<Vec2> in_tank(Vec2 point) const {
        const Vec2 size = scene_.tank.true_size();
        const double slack = scene_.tank.cell();
        const auto bring_in = [&](double& place, double side, Edge edge) {
            if (place >= -slack && place <= side + slack) return true;
            place -= std::floor(place / side) * side;
            return edge == Edge::periodic;
        };
        if (!bring_in(point.x, size.x, scene_.tank.edges.left) || !bring_in(point.y, size.y, scene_.tank.edges.top)) {
            return std::nullopt;
        }
        return point;
    }

    [[nodiscard]] std::optional<ImVec2> place(Vec2 point, double z) const {
        const std::optional<Pixel> pixel = camera_.project(point, z);
        if (!pixel) return std::nullopt;
        return area_.low + ImVec2(static_cast<float>(pixel->x), static_cast<float>(pixel->y));
    }

    /// Draws the stem that stands in the water in 3-D, and returns where the head goes.
    [[nodiscard]] std::optional<ImVec2> pin(Vec2 point, ImU32 color) const {
        const auto foot = place(point, 0);
        const auto head = place(point, height_);
        if (foot && head && height_ > 0) {
            list_.AddLine(*foot, *head, marker_edge, 3 * unit_);
            list_.AddLine(*foot, *head, color, 1.2F * unit_);
        }
        return head;
    }

    void dot(ImVec2 at, float radius) const {
        list_.AddCircleFilled(at, (radius + 1.5F) * unit_, marker_edge);
        list_.AddCircleFilled(at, radius * unit_, source_color);
    }

    ImDrawList& list_;
    const Gui& gui_;
    Area area_;
    const Scene& scene_;
    Camera camera_;
    double height_;
    float unit_;
};

}  // namespace

void draw_overlays(const Gui& gui, Area area, const Scene& scene, double time, double range) {
    if (area.width() < 1 || area.height() < 1) return;
    ImGui::GetBackgroundDrawList()->PushClipRect(area.low, area.high);
    const Markers markers(gui, area, scene);
    for (const Source& source : scene.sources) markers.draw(source, time);
    for (const Probe& probe : scene.probes) markers.draw(probe);
    draw_legends(gui, area, scene, markers.camera(), range);
    ImGui::GetBackgroundDrawList()->PopClipRect();
}

}  // namespace wavetank
