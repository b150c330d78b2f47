#include "gui/panels/measuring/svg_plotter.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "io/data_name.hpp"

namespace wavetank {
namespace {

// ImGui sizes a font by the height of its line, and SVG by its em. These are Inter's shares of that line.
constexpr float em_of_line = 0.826F;
constexpr float baseline_of_line = 0.8F;

std::string xml_text(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        switch (letter) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            default: result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    // XML can no more hold these two than it can the control codes.
    for (const std::string_view barred : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = result.find(barred); at != std::string::npos; at = result.find(barred, at))
            result.replace(at, barred.size(), "\uFFFD");
    }
    return result;
}

std::string svg_color(ImU32 color) {
    const auto part = [&](unsigned shift) { return color >> shift & 255U; };
    return fmt::format("#{:02x}{:02x}{:02x}", part(IM_COL32_R_SHIFT), part(IM_COL32_G_SHIFT), part(IM_COL32_B_SHIFT));
}

/// The attributes of a "fill" or a "stroke".
std::string svg_paint(std::string_view kind, ImU32 color) {
    std::string result = fmt::format(R"({}="{}")", kind, svg_color(color));
    const float opacity = ImGui::ColorConvertU32ToFloat4(color).w;
    if (opacity < 1) result += fmt::format(R"( {}-opacity="{:.2f}")", kind, opacity);
    return result;
}

std::string svg_points(std::span<const ImVec2> points) {
    std::string list;
    for (const ImVec2& point : points)
        list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", point.x, point.y);
    return fmt::format(R"(points="{}")", list);
}

std::string svg_place(Area area) {
    return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", area.low.x, area.low.y, area.width(),
                       area.height());
}

}  // namespace

void SvgPlotter::line(std::span<const ImVec2> points, const Stroke& stroke) {
    if (points.size() < 2) return;
    std::string dashes;
    for (const float dash : stroke.dashes)
        dashes += fmt::format("{}{:.1f}", dashes.empty() ? "" : " ", dash * stroke.width);
    if (!dashes.empty()) dashes = fmt::format(R"( stroke-dasharray="{}")", dashes);
    body_ += fmt::format("<polyline fill=\"none\" {} stroke-width=\"{:.1f}\"{} {}/>\n",
                         svg_paint("stroke", stroke.color), stroke.width, dashes, svg_points(points));
}

void SvgPlotter::box(Area area, ImU32 color) {
    body_ += fmt::format("<rect {} {}/>\n", svg_place(area), svg_paint("fill", color));
}

void SvgPlotter::triangle(ImVec2 a, ImVec2 b, ImVec2 c, ImU32 color) {
    body_ += fmt::format("<polygon {} {}/>\n", svg_paint("fill", color), svg_points(std::array{a, b, c}));
}

void SvgPlotter::dot(ImVec2 center, float radius, ImU32 color) {
    body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" {}/>\n", center.x, center.y, radius,
                         svg_paint("fill", color));
}

void SvgPlotter::band(std::span<const Area> columns, ImU32 color) {
    std::vector<ImVec2> rim;
    rim.reserve(2 * columns.size());
    for (const Area& column : columns) rim.emplace_back(column.center().x, column.low.y);
    for (std::size_t n = columns.size(); n-- > 0;) rim.emplace_back(columns[n].center().x, columns[n].high.y);
    body_ += fmt::format("<polygon {} {}/>\n", svg_paint("fill", color), svg_points(rim));
}

void SvgPlotter::shades(Area area, std::span<const ImU32> colors) {
    gradient(area, colors, "");
}

void SvgPlotter::shades_upwards(Area area, std::span<const ImU32> colors) {
    gradient(area, colors, R"( x1="0" y1="1" x2="0" y2="0")");
}

void SvgPlotter::gradient(Area area, std::span<const ImU32> colors, std::string_view course) {
    if (colors.size() < 2) return;
    body_ += fmt::format("<linearGradient id=\"shades{}\"{}>\n", ++ids_, course);
    for (std::size_t n = 0; n < colors.size(); ++n) {
        body_ += fmt::format("<stop offset=\"{:.4f}\" stop-color=\"{}\"/>\n",
                             static_cast<double>(n) / static_cast<double>(colors.size() - 1), svg_color(colors[n]));
    }
    body_ += fmt::format("</linearGradient>\n<rect {} fill=\"url(#shades{})\"/>\n", svg_place(area), ids_);
}

void SvgPlotter::text(Font font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view words) {
    if (words.empty()) return;
    constexpr std::array anchors{"start", "middle", "end"};
    const float height = font_size(gui().font(font));
    const bool strong = font == Font::strong || font == Font::large;
    body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:.1f}\"{} text-anchor=\"{}\" {}>{}</text>\n",
                         at.x, at.y + (baseline_of_line - anchor.y) * height, em_of_line * height,
                         strong ? R"( font-weight="600")" : "", anchors.at(std::lround(2 * anchor.x)),
                         svg_paint("fill", color), xml_text(words));
}

void SvgPlotter::text_upwards(Font font, ImVec2 center, ImU32 color, std::string_view words) {
    body_ += fmt::format("<g transform=\"rotate(-90 {:.1f} {:.1f})\">\n", center.x, center.y);
    text(font, center, {0.5, 0.5}, color, words);
    body_ += "</g>\n";
}

void SvgPlotter::clip(Area area) {
    body_ += fmt::format("<clipPath id=\"clip{0}\"><rect {1}/></clipPath>\n<g clip-path=\"url(#clip{0})\">\n", ++ids_,
                         svg_place(area));
}

void SvgPlotter::unclip() {
    body_ += "</g>\n";
}

void SvgPlotter::picture(Area area, const Image& image) {
    OutputFile scratch = scratch_for(*file_);
    write_png(scratch, image);
    scratch.close();
    body_ += fmt::format("<image {} preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
                         svg_place(area), to_base64(read_file(scratch.temporary(), 2 * image.rgba.size() + 1024)));
}

std::string SvgPlotter::document(ImVec2 size, double millimetres) const {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.1f}mm" height="{:.3f}mm"
     viewBox="0 0 {:.0f} {:.0f}" font-family="Inter, Helvetica, Arial, sans-serif" stroke-linejoin="round">
{}</svg>
)",
                       millimetres, millimetres * size.y / size.x, size.x, size.y, body_);
}

}  // namespace wavetank
