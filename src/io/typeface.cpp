#include "io/typeface.hpp"

#include <fmt/format.h>
#include <hb.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "base/embedded.hpp"
#include "io/installed_fonts.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr double least_bold_weight = 550;

/// What has been looked up, since text is laid out again at every edit.
struct FontShelf {
    std::mutex mutex;
    std::map<const InstalledFont*, Typeface> opened;
    std::map<std::pair<std::string, bool>, const Typeface*> by_family;
    std::map<std::pair<char32_t, bool>, const Typeface*> by_letter;

    const Typeface& open(const InstalledFont& font) {
        return opened.try_emplace(&font, font.file, font.index, font.weight >= least_bold_weight).first->second;
    }

    /// The member of a family that is nearest to its upright regular or bold face. `family` is in lower case.
    const Typeface* best_of(const std::string& family, bool bold) {
        const Typeface* best = nullptr;
        double least = HUGE_VAL;
        for (const InstalledFont& font : installed_fonts()) {
            const auto place = std::ranges::find(font.families, family, lower);
            const double distance = std::abs(font.weight - (bold ? 700 : 400)) + (font.plain ? 0 : 1000);
            if (place == font.families.end() || distance >= least || !open(font).has_outlines()) continue;
            best = &open(font);
            least = distance;
        }
        return best;
    }

    const Typeface* first_with(char32_t letter, bool bold) {
        for (const InstalledFont& font : installed_fonts()) {
            const Typeface& face = open(font);
            if (!face.has_outlines() || !face.has(letter)) continue;
            const Typeface* relative = best_of(lower(font.families[0]), bold);
            return relative->has(letter) ? relative : &face;
        }
        return nullptr;
    }
};

FontShelf& font_shelf() {
    static FontShelf shelf;
    return shelf;
}

/// Up to `count` bytes from the start of one of a font's tables.
std::string font_table(hb_face_t* face, const char* tag, unsigned count) {
    const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face, hb_tag_from_string(tag, -1)), hb_blob_destroy);
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(table.get(), &size);
    return size > 0 ? std::string(bytes, std::min(size, count)) : std::string();
}

}  // namespace

struct Typeface::Blob {
    std::shared_ptr<hb_blob_t> bytes;

    explicit Blob(hb_blob_t* made) : bytes(made, hb_blob_destroy) {}
};

Typeface::Typeface(std::string_view bytes, unsigned index, bool bold)
    : Typeface(Blob(hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr,
                                   nullptr)),
               index, bold) {}

Typeface::Typeface(const std::string& file, unsigned index, bool bold)
    : Typeface(Blob(hb_blob_create_from_file(file.c_str())), index, bold) {}

Typeface::Typeface(const Blob& blob, unsigned index, bool bold)
    : index_(static_cast<int>(index & 0xFFFFU)), bold_(bold) {
    const std::shared_ptr<hb_face_t> face(hb_face_create(blob.bytes.get(), index), hb_face_destroy);
    font_.reset(hb_font_create(face.get()), hb_font_destroy);
    hb_font_make_immutable(font_.get());
    unsigned size = 0;
    const char* data = hb_blob_get_data(blob.bytes.get(), &size);
    bytes_ = {data, size};
    const auto has_table = [&](const char* tag) { return !font_table(face.get(), tag, 1).empty(); };
    has_outlines_ = (has_table("glyf") || has_table("CFF ")) && !has_table("sbix") && !has_table("COLR");
}

const Typeface& Typeface::built_in(bool bold) {
    static const Typeface regular(embedded_file("fonts/text.otf"), 0, false);
    static const Typeface strong(embedded_file("fonts/strong.otf"), 0, true);
    return bold ? strong : regular;
}

const Typeface* Typeface::of_family(std::string_view family, bool bold) {
    if (trim(family).empty()) return &built_in(bold);
    FontShelf& shelf = font_shelf();
    const std::scoped_lock lock(shelf.mutex);
    const auto [entry, fresh] = shelf.by_family.try_emplace({lower(trim(family)), bold});
    if (fresh) entry->second = shelf.best_of(entry->first.first, bold);
    return entry->second;
}

const Typeface* Typeface::with_letter(char32_t letter, bool bold) {
    if (built_in(bold).has(letter)) return &built_in(bold);
    FontShelf& shelf = font_shelf();
    const std::scoped_lock lock(shelf.mutex);
    const auto [entry, fresh] = shelf.by_letter.try_emplace({letter, bold});
    if (fresh) entry->second = shelf.first_with(letter, bold);
    return entry->second;
}

bool Typeface::has(char32_t letter) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font(), letter, &glyph) != 0;
}

double Typeface::em() const {
    return hb_face_get_upem(hb_font_get_face(font()));
}

double Typeface::line_height() const {
    const std::string header = font_table(hb_font_get_face(font()), "hhea", 8);
    if (header.size() < 8) return 1;
    const auto number = [&](std::size_t at) {
        return 256 * static_cast<signed char>(header[at]) + static_cast<unsigned char>(header[at + 1]);
    };
    return (number(4) - number(6)) / em();
}

const std::vector<std::string>& font_families() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const InstalledFont& font : installed_fonts()) {
            if (!font.families[0].starts_with('.')) all.push_back(font.families[0]);  // macOS hides those
        }
        std::ranges::sort(all, {}, lower);
        all.erase(std::ranges::unique(all, {}, lower).begin(), all.end());
        return all;
    }();
    return names;
}

std::string missing_letters_message(std::u32string_view letters) {
    const std::string others = letters.size() > 1 ? fmt::format(" or {} more", letters.size() - 1) : "";
    return fmt::format("no font on this computer has the letter U+{:04X}{}; install one that does, such as Noto",
                       static_cast<unsigned>(letters.front()), others);
}

}  // namespace wavetank
