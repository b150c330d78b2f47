#include "scene/lettering.hpp"

#include <fmt/format.h>

#include "io/letter_outlines.hpp"
#include "io/text.hpp"
#include "scene/spelling.hpp"

namespace wavetank {

Object outline_object(const Source& source) {
    return {.name = source.name,
            .shape = source.shape == SourceShape::text ? Shape::text : Shape::picture,
            .center = source.position,
            .size = source.size,
            .angle = source.angle,
            .file = source.picture,
            .convention = source.convention == Ink::alpha ? Convention::alpha : Convention::drawing,
            .text = source.text,
            .font = source.font,
            .bold = source.bold,
            .height = source.height};
}

Source with_outline(Source source, const Object& shape) {
    source.shape = shape.shape == Shape::text ? SourceShape::text : SourceShape::picture;
    source.position = shape.center;
    source.size = shape.size;
    source.angle = shape.angle;
    source.picture = shape.file;
    source.convention = shape.convention == Convention::alpha ? Ink::alpha : Ink::drawing;
    source.text = shape.text;
    source.font = shape.font;
    source.bold = shape.bold;
    source.height = shape.height;
    return source;
}

std::optional<Fault> check_lettering(const Object& text) {
    constexpr std::size_t most_letters = 1000;
    if (trim(text.text).empty()) return Fault{"text", "text needs at least one letter"};
    if (const std::size_t count = code_points(text.text).size(); count > most_letters)
        return Fault{"text", fmt::format("text has {} letters, and the limit is {}", count, most_letters)};
    if (Typeface::of_family(text.font, text.bold) != nullptr) return std::nullopt;
    std::vector<std::string_view> names(font_families().begin(), font_families().end());
    const auto is_wanted = [&](std::string_view name) { return lower(name) == lower(trim(text.font)); };
    if (std::ranges::any_of(names, is_wanted))
        return Fault{"font", fmt::format("the font \"{}\" has no plain outlines; choose another", text.font)};
    return Fault{"font",
                 fmt::format("this computer has no font \"{}\"{}", shortened(text.font),
                             hint_for(text.font, names, "; install it, or leave out font for the built-in one"))};
}

std::optional<std::string> text_warning(const Object& text) {
    const Typeface* face = Typeface::of_family(text.font, text.bold);
    if (face == nullptr) return std::nullopt;
    if (const auto warning = lettering_warning(text.text, *face))
        return fmt::format("in \"{}\", {}", shortened(text.text), *warning);
    if (text.bold && !face->is_bold()) return fmt::format("the font \"{}\" has no bold letters", text.font);
    return std::nullopt;
}

}  // namespace wavetank
