#pragma once

#include <span>
#include <string_view>

#include "scene/schema/param.hpp"
#include "session/figure.hpp"

namespace wavetank {

enum class Tool {
    poke,
    select,
    wall,
    slits,
    rectangle,
    circle,
    ellipse,
    polygon,
    text,
    lens,
    parabola,
    arc,
    brush,
    eraser,
    source,
    line_source,
    row,
    boat,
    floater,
    probe,
    screen,
    probe_line,
    probe_ring,
    ruler,
    protractor,
    paths,
    label,
    arrow,
};

struct ToolInfo {
    Tool tool;
    std::string_view name;  ///< also the name of the items that it makes
    std::string_view label;
    char key = 0;
    std::string_view help;
    bool stays = false;  ///< it stays chosen after use; any other gives way to the select tool
};

std::span<const ToolInfo> all_tools();
const ToolInfo& info_of(Tool tool);
/// Nothing floats on sound or light.
bool suits(Tool tool, const Tank& tank);

/// What new objects are made of.
struct Pen {
    Material material = Material::fixed;
    double index = 1.5;
    double thickness = 0;
    double eraser = 0;  ///< the eraser's width
    double depth = 0;   ///< over a medium, in water
    bool land = false;  ///< a medium is dry instead
    FloatShape floater = FloatShape::duck;

    static Pen suiting(const Scene& scene);
};

const Schema<Pen>& pen_schema();

/// What a tool makes of the pointer's path, or of the corners of a polygon. A single point gives the usual size.
Item drawn(Tool tool, const Path& path, const Pen& pen, const Scene& scene);

/// The item with one key set. Where that brings other keys into play, as a new shape does, they get fitting values.
Item with_key(const Item& item, std::string_view key, const Value& value, const Scene& scene);

}  // namespace wavetank
