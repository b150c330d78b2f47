#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct hb_font_t;

// Fonts: the built-in one, and the system's, which are looked for only when they are needed. Each that is found stays
// open for good, and any thread may use it.
namespace wavetank {

class Typeface {
public:
    Typeface(std::string_view bytes, unsigned index, bool bold);
    Typeface(const std::string& file, unsigned index, bool bold);

    static const Typeface& built_in(bool bold);
    /// The built-in one for an empty name, and null if the system has no such family. Case does not matter.
    static const Typeface* of_family(std::string_view family, bool bold);
    /// The built-in one if it has that letter, or else one of the system's, or else null.
    static const Typeface* with_letter(char32_t letter, bool bold);

    [[nodiscard]] bool has(char32_t letter) const;
    [[nodiscard]] bool is_bold() const { return bold_; }
    /// Whether its letters are TrueType or CFF outlines, and not coloured pictures.
    [[nodiscard]] bool has_outlines() const { return has_outlines_; }
    /// In its own units.
    [[nodiscard]] double em() const;
    /// From the descender to the ascender of its hhea table, which ImGui goes by, in ems.
    [[nodiscard]] double line_height() const;

    /// The whole file, and the place of this face in it.
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] int index() const { return index_; }
    [[nodiscard]] hb_font_t* font() const { return font_.get(); }

private:
    struct Blob;
    Typeface(const Blob& blob, unsigned index, bool bold);

    std::shared_ptr<hb_font_t> font_;
    std::string_view bytes_;
    int index_;
    bool bold_;
    bool has_outlines_ = false;
};

/// The names of the system's families, in alphabetical order.
const std::vector<std::string>& font_families();

/// Says that no font has these letters, and what to do.
std::string missing_letters_message(std::u32string_view letters);

}  // namespace wavetank
