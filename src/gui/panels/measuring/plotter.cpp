#include "gui/panels/measuring/plotter.hpp"

#include <cmath>

#include "gui/widgets/overlays/fringes.hpp"
#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

void stroke_dashes(ImDrawList& list, std::span<const ImVec2> points, const Stroke& stroke) {
    constexpr std::size_t most_pieces = 8000;  // a wild formula could ask for more vertices than a draw list holds
    std::size_t piece = 0;                     // the even ones are drawn
    float left = stroke.dashes[0] * stroke.width;
    list.PathLineTo(points[0]);
    for (std::size_t n = 1; n < points.size() && piece < most_pieces; ++n) {
        const ImVec2 step = points[n] - points[n - 1];
        const float whole = std::hypot(step.x, step.y);
        float done = 0;
        while (whole - done > left) {
            done += left;
            list.PathLineTo(points[n - 1] + step * (done / whole));
            if (piece % 2 == 0) list.PathStroke(stroke.color, 0, stroke.width);
            left = stroke.dashes[++piece % stroke.dashes.size()] * stroke.width;
        }
        left -= whole - done;
        if (piece % 2 == 0) list.PathLineTo(points[n]);
    }
    list.PathStroke(stroke.color, 0, stroke.width);
}

}  // namespace

void ListPlotter::line(std::span<const ImVec2> points, const Stroke& stroke) {
    if (points.size() < 2) return;
    if (!stroke.dashes.empty()) return stroke_dashes(*list_, points, stroke);
    list_->AddPolyline(points.data(), static_cast<int>(points.size()), stroke.color, 0, stroke.width);
}

void ListPlotter::box(Area area, ImU32 color) {
    list_->AddRectFilled(area.low, area.high, color);
}

void ListPlotter::triangle(ImVec2 a, ImVec2 b, ImVec2 c, ImU32 color) {
    list_->AddTriangleFilled(a, b, c, color);
}

void ListPlotter::dot(ImVec2 center, float radius, ImU32 color) {
    list_->AddCircleFilled(center, radius, color);
}

void ListPlotter::band(std::span<const Area> columns, ImU32 color) {
    for (const Area& column : columns) box(column, color);
}

void ListPlotter::shades(Area area, std::span<const ImU32> colors) {
    const float y = area.center().y;
    paint_fringes(*list_, {area.low.x, y}, {area.high.x, y}, {0, area.height() / 2}, colors);
}

void ListPlotter::shades_upwards(Area area, std::span<const ImU32> colors) {
    const float x = area.center().x;
    paint_fringes(*list_, {x, area.high.y}, {x, area.low.y}, {area.width() / 2, 0}, colors);
}

void ListPlotter::picture(Area area, const Image& image) {
    texture_->resize(image.width, image.height, GL_RGBA8);
    texture_->upload(std::span<const unsigned char>(image.rgba));
    list_->AddImage(texture_id(texture_->id()), area.low, area.high);
}

void ListPlotter::text(Font font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view words) {
    paint_text(*list_, gui().font(font), at, anchor, color, words);
}

void ListPlotter::text_upwards(Font font, ImVec2 center, ImU32 color, std::string_view words) {
    paint_text_upwards(*list_, gui().font(font), center, color, words);
}

void ListPlotter::clip(Area area) {
    list_->PushClipRect(area.low, area.high, true);
}

void ListPlotter::unclip() {
    list_->PopClipRect();
}

}  // namespace wavetank
