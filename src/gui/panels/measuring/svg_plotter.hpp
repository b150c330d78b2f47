#pragma once

#include <string>

#include "gui/panels/measuring/plotter.hpp"

namespace wavetank {

/// Writes SVG 1.1, in which text stays text.
class SvgPlotter final : public Plotter {
public:
    /// Pictures pass through a scratch file beside `file`.
    SvgPlotter(const Gui& gui, const OutputFile& file) : Plotter(gui), file_(&file) {}

    void line(std::span<const ImVec2> points, const Stroke& stroke) override;
    void box(Area area, ImU32 color) override;
    void triangle(ImVec2 a, ImVec2 b, ImVec2 c, ImU32 color) override;
    void dot(ImVec2 center, float radius, ImU32 color) override;
    void band(std::span<const Area> columns, ImU32 color) override;
    void shades(Area area, std::span<const ImU32> colors) override;
    void shades_upwards(Area area, std::span<const ImU32> colors) override;
    void picture(Area area, const Image& image) override;
    void text(Font font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view words) override;
    void text_upwards(Font font, ImVec2 center, ImU32 color, std::string_view words) override;
    void clip(Area area) override;
    void unclip() override;

    /// The whole file, for a page of `size` units that prints `millimetres` wide.
    [[nodiscard]] std::string document(ImVec2 size, double millimetres) const;

private:
    /// `course` holds the attributes that give its direction.
    void gradient(Area area, std::span<const ImU32> colors, std::string_view course);

    const OutputFile* file_;
    std::string body_;
    int ids_ = 0;
};

}  // namespace wavetank
