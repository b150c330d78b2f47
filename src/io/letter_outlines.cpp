#include "io/letter_outlines.hpp"

#include <hb.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "io/text.hpp"

namespace wavetank {
namespace {

using Rim = std::vector<Vec2>;

/// From one baseline to the next, in ems.
constexpr double line_pitch = 1.2;

/// A stretch of a line in one font and one script.
struct TextRun {
    std::u32string letters;
    const Typeface* face;
    hb_script_t script;  ///< invalid while it has only digits and punctuation
};

hb_unicode_general_category_t category_of_letter(char32_t letter) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), letter);
}

/// Invalid for what all scripts share.
hb_script_t script_of_letter(char32_t letter) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
    const bool shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? HB_SCRIPT_INVALID : script;
}

bool runs_leftwards(hb_script_t script) {
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

/// Such as a joiner or a variation selector, which only bears on its neighbours.
bool is_inkless(char32_t letter) {
    return category_of_letter(letter) == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (letter >= 0xFE00 && letter <= 0xFE0F);
}

std::vector<std::u32string> lines_of_letters(std::string_view text) {
    std::vector<std::u32string> lines(1);
    for (const char32_t letter : code_points(trim(text))) {
        if (letter == '\n') {
            lines.emplace_back();
        } else {
            lines.back() += category_of_letter(letter) == HB_UNICODE_GENERAL_CATEGORY_CONTROL ? U' ' : letter;
        }
    }
    return lines;
}

const Typeface* face_for_letter(char32_t letter, const Typeface& wanted, const Typeface& before) {
    const bool clings = category_of_letter(letter) == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
    if (is_inkless(letter) || (clings && before.has(letter))) return &before;
    if (wanted.has(letter)) return &wanted;
    return before.has(letter) ? &before : Typeface::with_letter(letter, wanted.is_bold());
}

/// From left to right.
std::vector<TextRun> runs_of_line(const std::u32string& line, const Typeface& wanted) {
    std::vector<TextRun> runs{{{}, &wanted, HB_SCRIPT_INVALID}};
    for (const char32_t letter : line) {
        const Typeface* found = face_for_letter(letter, wanted, *runs.back().face);
        const Typeface* face = found != nullptr ? found : &wanted;
        const hb_script_t before = runs.back().script;
        const hb_script_t own = script_of_letter(letter);
        const hb_script_t script = own == HB_SCRIPT_INVALID ? before : own;
        if (face != runs.back().face || (before != HB_SCRIPT_INVALID && script != before))
            runs.push_back({{}, face, script});
        runs.back().script = script;
        runs.back().letters += letter;
    }
    const auto first = std::ranges::find_if(runs, [](const TextRun& run) { return run.script != HB_SCRIPT_INVALID; });
    if (first != runs.end() && runs_leftwards(first->script)) std::ranges::reverse(runs);
    return runs;
}

bool mixes_directions(const std::u32string& line) {
    const auto leftwards = [](char32_t letter) { return runs_leftwards(script_of_letter(letter)); };
    const auto rightwards = [&](char32_t letter) {
        return category_of_letter(letter) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER ||
               (script_of_letter(letter) != HB_SCRIPT_INVALID && !leftwards(letter));
    };
    return std::ranges::any_of(line, leftwards) && std::ranges::any_of(line, rightwards);
}

/// Turns one glyph into polygons, in its font's units.
class GlyphPen {
public:
    static std::vector<Rim> trace(const Typeface& face, hb_codepoint_t glyph, double tolerance) {
        static const std::unique_ptr<hb_draw_funcs_t, void (*)(hb_draw_funcs_t*)> strokes(make_strokes(),
                                                                                          hb_draw_funcs_destroy);
        GlyphPen pen(tolerance);
#if HB_VERSION_ATLEAST(7, 0, 0)
        hb_font_draw_glyph(face.font(), glyph, strokes.get(), &pen);
#else
        hb_font_get_glyph_shape(face.font(), glyph, strokes.get(), &pen);
#endif
        double area = 0;
        for (Rim& rim : pen.rims_) {
            if (rim.back() == rim.front()) rim.pop_back();
            for (std::size_t n = 0; n < rim.size(); ++n) area += cross(rim[n], rim[(n + 1) % rim.size()]);
        }
        std::erase_if(pen.rims_, [](const Rim& rim) { return rim.size() < 3; });
        // TrueType and CFF wind opposite ways, and letters of the two would cancel where they overlap.
        if (area < 0) std::ranges::for_each(pen.rims_, [](Rim& rim) { std::ranges::reverse(rim); });
        return std::move(pen.rims_);
    }

private:
    explicit GlyphPen(double tolerance) : tolerance_(tolerance) {}

    /// HarfBuzz passes a quadratic curve on as a cubic one.
    static hb_draw_funcs_t* make_strokes() {
        hb_draw_funcs_t* strokes = hb_draw_funcs_create();
        const auto move = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
            static_cast<GlyphPen*>(pen)->rims_.push_back({Vec2{x, y}});
        };
        const auto line = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
            static_cast<GlyphPen*>(pen)->add({x, y});
        };
        const auto curve = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x1, float y1, float x2, float y2,
                              float x, float y, void*) {
            static_cast<GlyphPen*>(pen)->add_curve({x1, y1}, {x2, y2}, {x, y});
        };
        hb_draw_funcs_set_move_to_func(strokes, move, nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(strokes, line, nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(strokes, curve, nullptr, nullptr);
        hb_draw_funcs_make_immutable(strokes);
        return strokes;
    }

    void add(Vec2 point) {
        if (point != rims_.back().back()) rims_.back().push_back(point);
    }

    void add_curve(Vec2 b, Vec2 c, Vec2 d) {
        const Vec2 a = rims_.back().back();
        // Wang's bound on the chords that a Bézier curve needs.
        const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d));
        const int chords = static_cast<int>(std::clamp(std::ceil(std::sqrt(0.75 * bend / tolerance_)), 2.0, 64.0));
        for (int n = 1; n < chords; ++n) {
            const double t = 1.0 * n / chords;
            const double s = 1 - t;
            add(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
        }
        add(d);
    }

    double tolerance_;
    std::vector<Rim> rims_;
};

/// Shapes a run, which kerns it and joins its letters, and adds it at `pen`, which moves on. Lengths are in ems.
void add_run(const TextRun& run, double tolerance, Vec2& pen, std::vector<Rim>& rims) {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
    const std::vector<hb_codepoint_t> letters(run.letters.begin(), run.letters.end());
    hb_buffer_add_codepoints(buffer.get(), letters.data(), static_cast<int>(letters.size()), 0, -1);
    hb_buffer_set_script(buffer.get(), run.script);
    // Left to itself it would go by the locale, and a scene would differ from one computer to the next.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(run.face->font(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const double em = run.face->em();
    for (unsigned n = 0; n < count; ++n) {
        const Vec2 offset{1.0 * places[n].x_offset, 1.0 * places[n].y_offset};
        for (Rim& rim : GlyphPen::trace(*run.face, glyphs[n].codepoint, tolerance * em)) {
            for (Vec2& point : rim) point = pen + (point + offset) / em;
            rims.push_back(std::move(rim));
        }
        pen.x += places[n].x_advance / em;
    }
}

/// In ems: that of its H, or a usual one if it has none.
double capital_height(const Typeface& face) {
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents{};
    const bool known = hb_font_get_nominal_glyph(face.font(), 'H', &glyph) != 0 &&
                       hb_font_get_glyph_extents(face.font(), glyph, &extents) != 0 && extents.y_bearing > 0;
    return known ? extents.y_bearing / face.em() : 0.7;
}

}  // namespace

std::vector<std::vector<Vec2>> letter_outlines(std::string_view text, const Typeface& face, double tolerance) {
    const double capital = capital_height(face);
    const std::vector<std::u32string> lines = lines_of_letters(text);
    double baseline = (line_pitch * static_cast<double>(lines.size() - 1) - capital) / 2;
    std::vector<Rim> rims;
    for (const std::u32string& line : lines) {
        const std::size_t first = rims.size();
        Vec2 pen{0, baseline};
        for (const TextRun& run : runs_of_line(line, face)) add_run(run, tolerance * capital, pen, rims);
        const std::span<Rim> added = std::span(rims).subspan(first);
        Box ink;
        for (const Rim& rim : added) std::ranges::for_each(rim, [&](Vec2 point) { ink.include(point); });
        for (Rim& rim : added) {
            for (Vec2& point : rim) point = (point - Vec2{(ink.low.x + ink.high.x) / 2, 0}) / capital;
        }
        baseline -= line_pitch;
    }
    return rims;
}

std::optional<std::string> lettering_warning(std::string_view text, const Typeface& face) {
    const std::vector<std::u32string> lines = lines_of_letters(text);
    std::u32string missing;
    for (const std::u32string& line : lines) {
        for (const char32_t letter : line) {
            if (face_for_letter(letter, face, face) == nullptr && missing.find(letter) == std::u32string::npos)
                missing += letter;
        }
    }
    if (!missing.empty()) return missing_letters_message(missing);
    if (std::ranges::none_of(lines, mixes_directions)) return std::nullopt;
    return "a line mixes right-to-left writing with digits or other letters, which may come out in the wrong order; "
           "give each a line of its own";
}

}  // namespace wavetank
