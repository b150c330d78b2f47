#include "gui/widgets/overlays/overlays.hpp"

#include "gui/widgets/overlays/fringes.hpp"
#include "gui/widgets/overlays/legends.hpp"
#include "gui/widgets/overlays/notes.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "render/presenter/soundings.hpp"
#include "scene/row.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

constexpr ImU32 source_color = IM_COL32(255, 196, 84, 255);
constexpr ImU32 probe_color = IM_COL32(255, 255, 255, 255);
constexpr ImU32 screen_color = IM_COL32(140, 240, 190, 255);
/// More markers than this are drawn as plain dots, and more names would hide the waves.
constexpr std::size_t most_full_markers = 64;
constexpr std::size_t most_names = 12;

class Markers {
public:
    Markers(OverlayPen& pen, const Scene& scene)
        : list_(*ImGui::GetBackgroundDrawList()),
          pen_(pen),
          scene_(scene),
          projection_(pen.area(), scene),
          unit_(pen.gui().scale()) {}

    [[nodiscard]] const Projection& projection() const { return projection_; }

    void draw(const Source& source, double time) const {
        const bool line = source.shape == SourceShape::line;
        const Vec2 start = moved(source, line ? source.from : source.position, time);
        const std::optional<Vec2> from = in_tank(start);
        if (!from) return;
        const bool still = !source.moves();  // or labels would dodge it as it goes by
        if (!line) {
            if (const auto head = pin(*from, source_color))
                pen_.dot(*head, scene_.sources.size() > most_full_markers ? 2 : 5, source_color, still);
            return;
        }
        const auto a = pin(*from, source_color);
        const auto b = pin(moved(source, source.to, time) + (*from - start), source_color);
        if (!a || !b) return;
        pen_.line(std::array{*a, *b}, source_color, 2.5, still);
        pen_.dot(*a, 3.5, source_color, still);
        pen_.dot(*b, 3.5, source_color, still);
    }

    /// A boat is its own marker. Until it shows, and once it has gone, an outline says where it is.
    void draw(const Boat& boat) const {
        if (boat.presence > 0.05 || !in_tank(boat.position)) return;
        constexpr std::array<Vec2, 6> corners{
            {{0.5, 0}, {0.15, 0.5}, {-0.5, 0.42}, {-0.5, -0.42}, {0.15, -0.5}, {0.5, 0}}};
        std::array<ImVec2, corners.size()> outline;
        for (std::size_t n = 0; n < corners.size(); ++n) {
            const Vec2 offset{corners.at(n).x * boat.size.x, corners.at(n).y * boat.size.y};
            const auto at = projection_.at(boat.position + rotated(offset, boat.heading), 0);
            if (!at) return;
            outline.at(n) = *at;
        }
        pen_.line(outline, source_color, 1.5, false);
    }

    /// An array has the colour of a source while it plays back.
    void draw_array(const Probe& array, double time) const {
        const bool ended = array.file.empty() && time - array.play_at > array.play_at - array.listen_from;
        const ImU32 color = time >= array.play_at && !ended ? source_color : probe_color;
        std::vector<ImVec2> heads;
        for (const Vec2 point : probe_points(array)) {
            if (const auto head = projection_.at(point)) heads.push_back(*head);
        }
        if (heads.empty()) return;
        const ImVec2 step = heads[heads.size() > 1 ? 1 : 0] - heads[0];
        const float room = heads.size() > 1 ? std::hypot(step.x, step.y) / unit_ : 100;
        for (const ImVec2 head : heads) pen_.dot(head, std::clamp(room / 4, 1.5F, 4.0F), color, true, 4);
        // The name stands at the first point, so that it also says which end that is.
        const ImVec2 away = array.shape == ProbeShape::ring ? ImVec2(1, 0) : ImVec2(0, -1);
        if (scene_.probes.size() <= most_names) tag(heads.front(), array.name, away, 9);
    }

    void draw(const Probe& probe, double time) const {
        if (probe.is_array()) return draw_array(probe, time);
        const auto head = pin(probe.position, probe_color);
        if (!head) return;
        pen_.dot(*head, scene_.probes.size() > most_full_markers ? 3 : 6, probe_color, true, 4);
        if (scene_.probes.size() <= most_names) tag(*head, probe.name, {0, -1}, 11);
    }

    /// With `fringes` it is a card that is lit in those colours.
    void draw(const Screen& screen, std::span<const ImU32> fringes) const {
        const auto a = pin(screen.from, screen_color);
        const auto b = pin(screen.to, screen_color);
        if (!a || !b) return;
        const ImVec2 across =
            ImVec2(a->y - b->y, b->x - a->x) * (5 * unit_ / std::max(std::hypot(a->x - b->x, a->y - b->y), 1.0F));
        if (fringes.empty()) {
            pen_.line(std::array{*a, *b}, screen_color, 2);
            // The tick is at s = 0, and the dot at the end towards which s grows.
            if (const auto middle = projection_.at((screen.from + screen.to) / 2))
                pen_.line(std::array{*middle - across, *middle + across}, screen_color, 1.5);
            pen_.dot(*b, 3.5, screen_color);
        } else {
            const ImVec2 side = across * 2;
            list_.AddLine(*a, *b, IM_COL32_BLACK, 30 * unit_);
            paint_fringes(list_, *a, *b, side, fringes);
            const ImVec2 rim = across * 3;
            list_.AddQuad(*a - rim, *a + rim, *b + rim, *b - rim, theme::faint, unit_);
            pen_.keep_clear(*a, *b, 14);
        }
        if (scene_.screens.size() <= most_names) tag(*b, screen.name, {1, -1}, fringes.empty() ? 10 : 22);
    }

    /// On white paper, calm water has no other edge.
    void draw_rim() const {
        const auto low = projection_.at({});
        const auto high = projection_.at(scene_.tank.true_size());
        if (!pen_.on_paper() || !projection_.camera().is_flat() || !low || !high) return;
        list_.AddRect({low->x, high->y}, {high->x, low->y}, IM_COL32(90, 90, 90, 255), 0, 0, std::max(unit_ / 2, 1.0F));
    }

private:
    void tag(ImVec2 at, std::string_view name, ImVec2 away, float gap) const {
        pen_.tag({.text = fitted(pen_.gui().font(Font::small), name, 140 * unit_), .at = at, .away = away, .gap = gap});
    }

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

    /// Draws the stem that stands in the water in 3-D, and returns where the head goes.
    [[nodiscard]] std::optional<ImVec2> pin(Vec2 point, ImU32 color) const {
        const auto foot = projection_.at(point, 0);
        const auto head = projection_.at(point);
        if (foot && head && !projection_.camera().is_flat()) {
            list_.AddLine(*foot, *head, pen_.edge(), 3 * unit_);
            list_.AddLine(*foot, *head, pen_.ink(color), 1.2F * unit_);
        }
        return head;
    }

    ImDrawList& list_;
    OverlayPen& pen_;
    const Scene& scene_;
    Projection projection_;
    float unit_;
};

}  // namespace

void draw_overlays(const Gui& gui, Area area, const ShownSimulation& simulation, const Scene& scene, double time,
                   double range, const Fringes& fringes) {
    if (area.width() < 1 || area.height() < 1) return;
    ImGui::GetBackgroundDrawList()->PushClipRect(area.low, area.high);
    OverlayPen pen(gui, area, scene.view);
    const Markers markers(pen, scene);
    markers.draw_rim();
    draw_nodal_lines(pen, markers.projection(), scene);
    for (const Source& source : with_rows_as_points(scene.sources)) {
        if (!source.is_hull() && !source.has_outline()) markers.draw(source, time);
    }
    for (const Boat& boat : boats_at(simulation, time)) markers.draw(boat);
    for (std::size_t n = 0; n < scene.screens.size(); ++n) markers.draw(scene.screens[n], fringes.on_screen(n));
    for (const Probe& probe : scene.probes) markers.draw(probe, time);
    draw_notes(pen, markers.projection(), scene);
    draw_legends(pen, markers.projection(), scene, range, depth_contour_interval(simulation.problem()));
    pen.finish();
    ImGui::GetBackgroundDrawList()->PopClipRect();
}

void draw_overlays(PictureGui& gui, const Canvas& canvas, const ShownSimulation& simulation, const Scene& scene,
                   double time, double range) {
    Fringes fringes;
    fringes.update(simulation, range, true);
    canvas.bind();
    gui.draw(canvas.size(), [&](const Gui& own) {
        draw_overlays(own, {{}, own.size()}, simulation, scene, time, range, fringes);
    });
}

}  // namespace wavetank
