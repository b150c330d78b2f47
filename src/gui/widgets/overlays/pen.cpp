#include "gui/widgets/overlays/pen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

/// Beyond these there is no free place to find, and looking would take time.
constexpr std::size_t most_placed_tags = 64;
constexpr std::size_t most_avoided_marks = 2000;

float luma_of(ImVec4 color) {
    return 0.299F * color.x + 0.587F * color.y + 0.114F * color.z;
}

Area grown(Area area, float by) {
    return {area.low - ImVec2(by, by), area.high + ImVec2(by, by)};
}

}  // namespace

bool crosses(ImVec2 from, ImVec2 to, Area area) {
    const Area bounds{{std::min(from.x, to.x), std::min(from.y, to.y)},
                      {std::max(from.x, to.x), std::max(from.y, to.y)}};
    if (!overlap(bounds, area)) return false;
    const ImVec2 along = to - from;
    const ImVec2 offset = area.center() - from;
    return std::abs(along.x * offset.y - along.y * offset.x) <=
           (std::abs(along.x) * area.height() + std::abs(along.y) * area.width()) / 2;
}

OverlayPen::OverlayPen(const Gui& gui, Area area, const View& view)
    : gui_(&gui), area_(area), on_paper_(view.look == Look::paper) {}

ImU32 OverlayPen::ink(ImU32 color) const {
    constexpr float lightest = 0.3F;
    const ImVec4 given = ImGui::ColorConvertU32ToFloat4(color);
    if (!on_paper_ || luma_of(given) <= lightest) return color;
    // Without its share of white, white is black and a pale colour keeps its hue.
    const float white = std::min({given.x, given.y, given.z});
    const ImVec4 pure{given.x - white, given.y - white, given.z - white, given.w};
    const float scale = lightest / std::max(luma_of(pure), lightest);
    return ImGui::ColorConvertFloat4ToU32({pure.x * scale, pure.y * scale, pure.z * scale, pure.w});
}

ImU32 OverlayPen::edge() const {
    return on_paper_ ? IM_COL32(255, 255, 255, 235) : theme::edge;
}

ImU32 OverlayPen::plate() const {
    return on_paper_ ? IM_COL32(255, 255, 255, 245) : theme::scrim;
}

void OverlayPen::line(std::span<const ImVec2> points, ImU32 color, float width, bool kept_clear) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto count = static_cast<int>(points.size());
    list.AddPolyline(points.data(), count, edge(), 0, (width + 2) * gui_->scale());
    list.AddPolyline(points.data(), count, ink(color), 0, width * gui_->scale());
    for (std::size_t n = 1; kept_clear && n < points.size(); ++n) keep_clear(points[n - 1], points[n], width / 2 + 1);
}

void OverlayPen::dot(ImVec2 at, float radius, ImU32 color, bool kept_clear, int corners) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float rim = radius + (corners > 0 ? 2 : 1.5F);
    list.AddCircleFilled(at, rim * gui_->scale(), edge(), corners);
    list.AddCircleFilled(at, radius * gui_->scale(), ink(color), corners);
    if (kept_clear) keep_clear(at, at, rim);
}

void OverlayPen::keep_clear(ImVec2 from, ImVec2 to, float reach) {
    if (marks_.size() < most_avoided_marks) marks_.push_back({from, to, reach * gui_->scale()});
}

void OverlayPen::tag(Tag tag) {
    if (tag.text.empty() || !area_.contains(tag.at)) return;
    const ImFont* font = gui_->font(tag.font);
    const float zoom = tag.height > 0 ? std::min(tag.height / font_size(font), 20.0F) : 1;
    const ImVec2 size = (text_size(font, tag.text) + ImVec2(12, 4) * gui_->scale()) * zoom;
    tags_.push_back({std::move(tag), zoom, size});
}

int OverlayPen::marks_in(Area area) const {
    return static_cast<int>(std::ranges::count_if(
        marks_, [&](const Mark& mark) { return crosses(mark.from, mark.to, grown(area, mark.reach)); }));
}

int OverlayPen::plates_in(Area area) const {
    return static_cast<int>(std::ranges::count_if(plates_, [&](Area other) { return overlap(area, other); }));
}

int OverlayPen::clutter(Area area) const {
    const auto wanted = [&](const SizedTag& sized) { return overlap(area, place_of(sized, sized.tag.away)); };
    return marks_in(area) + 10 * plates_in(area) + static_cast<int>(std::ranges::count_if(tags_, wanted));
}

Area OverlayPen::place_of(const SizedTag& sized, ImVec2 away, float further) const {
    const ImVec2 size = sized.size;
    // Scaled so that an edge or a corner of the plate faces the point.
    const ImVec2 side = away * (1 / std::max({std::abs(away.x), std::abs(away.y), 1e-3F}));
    const float gap = (sized.tag.gap * gui_->scale() + further) / std::max(std::hypot(side.x, side.y), 1e-3F);
    const ImVec2 wanted = sized.tag.at + side * gap + ImVec2((side.x - 1) * size.x, (side.y - 1) * size.y) * 0.5F;
    const auto within = [](float value, float low, float high) {
        return std::round(std::clamp(value, low, std::max(low, high)));
    };
    const ImVec2 low{within(wanted.x, area_.low.x, area_.high.x - size.x),
                     within(wanted.y, area_.low.y, area_.high.y - size.y)};
    return {low, low + size};
}

Area OverlayPen::free_place(const SizedTag& sized) const {
    const Area wanted = place_of(sized, sized.tag.away);
    if (sized.tag.height > 0 || tags_.size() > most_placed_tags) return wanted;
    Area best = wanted;
    float least = std::numeric_limits<float>::infinity();
    const auto consider = [&](Area place, float strain) {
        const ImVec2 moved = place.low - wanted.low;
        // Distances count in heights of the plate. Hiding words is worst, and then hiding a mark.
        float cost = strain + 0.3F * std::hypot(moved.x, moved.y) / sized.size.y;
        if (cost >= least) return;
        cost +=
            40.0F * static_cast<float>(plates_in(grown(place, 1))) + 8 * std::sqrt(static_cast<float>(marks_in(place)));
        if (cost >= least) return;
        best = place;
        least = cost;
    };
    consider(wanted, 0);
    constexpr std::array<std::pair<float, float>, 8> sides{
        {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    for (const float further : {0.0F, 0.35F, 0.8F, 1.3F, 2.2F}) {
        for (const auto& [x, y] : sides) consider(place_of(sized, {x, y}, further * sized.size.y), 2 * further);
    }
    return best;
}

void OverlayPen::paint(const SizedTag& sized, Area place) const {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Tag& tag = sized.tag;
    const float rounding = theme::rounding * gui_->scale();
    list.AddRectFilled(place.low, place.high, plate(), rounding);
    if (on_paper_)
        list.AddRect(place.low, place.high, IM_COL32(0, 0, 0, 90), rounding, 0, std::max(gui_->scale() / 2, 1.0F));
    // Dark text would be lost on a dark plate.
    const bool lost = !on_paper_ && luma_of(ImGui::ColorConvertU32ToFloat4(tag.color)) < 0.21F;
    ImFont* font = gui_->font(tag.font);
    list.AddText(font, font_size(font) * sized.zoom, place.low + ImVec2(6, 2) * (gui_->scale() * sized.zoom),
                 lost ? theme::text : ink(tag.color), tag.text.data(), tag.text.data() + tag.text.size());
}

void OverlayPen::finish() {
    // Those that someone has put in a place come before those that only belong near one.
    for (const bool placed : {true, false}) {
        for (const SizedTag& sized : tags_) {
            const bool own_place = sized.tag.height > 0 || (sized.tag.away.x == 0 && sized.tag.away.y == 0);
            if (own_place != placed) continue;
            plates_.push_back(free_place(sized));
            paint(sized, plates_.back());
        }
    }
    tags_.clear();
}

}  // namespace wavetank
