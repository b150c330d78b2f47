#include "io/installed_fonts.hpp"

#ifdef WAVETANK_FONTCONFIG
#include <fontconfig/fontconfig.h>
#else
#include <hb-ot.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <span>

#include "io/files.hpp"

namespace wavetank {
namespace {

bool is_font_file(const std::filesystem::path& file) {
    constexpr auto extensions = std::to_array<std::string_view>({".ttf", ".otf", ".ttc", ".otc"});
    return std::ranges::count(extensions, lower_extension(file)) > 0;
}

#ifdef WAVETANK_FONTCONFIG

std::vector<std::string> pattern_texts(const FcPattern* pattern, const char* key) {
    std::vector<std::string> texts;
    for (FcChar8* text = nullptr;
         FcPatternGetString(pattern, key, static_cast<int>(texts.size()), &text) == FcResultMatch;) {
        texts.emplace_back(reinterpret_cast<const char*>(text));
    }
    return texts;
}

int pattern_number(const FcPattern* pattern, const char* key, int otherwise) {
    int number = otherwise;
    FcPatternGetInteger(pattern, key, 0, &number);
    return number;
}

std::vector<InstalledFont> list_installed_fonts() {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultMatch;
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    std::vector<InstalledFont> fonts;
    if (!sorted) return fonts;
    for (const FcPattern* font : std::span(sorted->fonts, static_cast<std::size_t>(sorted->nfont))) {
        const std::vector<std::string> files = pattern_texts(font, FC_FILE);
        std::vector<std::string> families = pattern_texts(font, FC_FAMILY);
        if (files.empty() || families.empty() || !is_font_file(files[0])) continue;
        fonts.push_back({std::move(families), files[0], static_cast<unsigned>(pattern_number(font, FC_INDEX, 0)),
                         1.0 * FcWeightToOpenType(pattern_number(font, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                         pattern_number(font, FC_SLANT, FC_SLANT_ROMAN) == FC_SLANT_ROMAN &&
                             pattern_number(font, FC_WIDTH, FC_WIDTH_NORMAL) == FC_WIDTH_NORMAL});
    }
    return fonts;
}

#else

/// Where Windows, macOS and Linux keep fonts, for everyone and for the user.
std::vector<std::filesystem::path> font_folders() {
    std::vector<std::filesystem::path> folders{"/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts",
                                               "/usr/local/share/fonts"};
    const auto add = [&](const char* variable, const char* below) {
        if (const char* top = std::getenv(variable)) folders.push_back(std::filesystem::path(top) / below);
    };
    add("WINDIR", "Fonts");
    add("LOCALAPPDATA", "Microsoft/Windows/Fonts");
    for (const char* below : {"Library/Fonts", ".local/share/fonts", ".fonts"}) add("HOME", below);
    return folders;
}

void add_faces(const std::string& file, std::vector<InstalledFont>& fonts) {
    const std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)> blob(hb_blob_create_from_file(file.c_str()),
                                                                hb_blob_destroy);
    for (unsigned index = 0; index < hb_face_count(blob.get()); ++index) {
        const std::unique_ptr<hb_face_t, void (*)(hb_face_t*)> face(hb_face_create(blob.get(), index), hb_face_destroy);
        const std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font(hb_font_create(face.get()), hb_font_destroy);
        InstalledFont found{.file = file,
                            .index = index,
                            .weight = hb_style_get_value(font.get(), HB_STYLE_TAG_WEIGHT),
                            .plain = hb_style_get_value(font.get(), HB_STYLE_TAG_ITALIC) == 0 &&
                                     hb_style_get_value(font.get(), HB_STYLE_TAG_WIDTH) == 100};
        for (const auto key : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
            std::array<char, 256> name{};
            unsigned size = name.size();
            hb_ot_name_get_utf8(face.get(), key, HB_LANGUAGE_INVALID, &size, name.data());
            if (size > 0) found.families.emplace_back(name.data(), size);
        }
        if (!found.families.empty()) fonts.push_back(std::move(found));
    }
}

std::vector<InstalledFont> list_installed_fonts() {
    namespace fs = std::filesystem;
    std::vector<InstalledFont> fonts;
    for (const fs::path& folder : font_folders()) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
             !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
            if (is_font_file(entry->path())) add_faces(entry->path().string(), fonts);
        }
    }
    std::ranges::stable_sort(fonts, {}, &InstalledFont::file);
    return fonts;
}

#endif

}  // namespace

const std::vector<InstalledFont>& installed_fonts() {
    static const std::vector<InstalledFont> fonts = list_installed_fonts();
    return fonts;
}

}  // namespace wavetank
