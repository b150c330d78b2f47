#include "gui/widgets/extra_letters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "io/text.hpp"
#include "io/typeface.hpp"

namespace wavetank {
namespace {

bool is_loaded_anyway(char32_t letter) {
    for (std::size_t n = 0; text_ranges.at(n) != 0; n += 2) {
        if (letter >= text_ranges.at(n) && letter <= text_ranges.at(n + 1)) return true;
    }
    const bool is_icon = letter >= 0xE000 && letter <= 0xF8FF;
    return letter < ' ' || is_icon;
}

/// Hebrew, Arabic and the scripts of India and South-East Asia, but for Thai and Lao. ImGui sets letters one by one
/// from the left.
bool needs_shaping(char32_t letter) {
    constexpr std::array<std::array<char32_t, 2>, 5> blocks{
        {{0x590, 0xDFF}, {0xF00, 0x109F}, {0x1780, 0x18AF}, {0xFB1D, 0xFDFF}, {0xFE70, 0xFEFC}}};
    return std::ranges::any_of(blocks, [&](const auto& block) { return letter >= block[0] && letter <= block[1]; });
}

}  // namespace

void ExtraLetters::note(std::string_view text) {
    // The first bytes of all that lies beyond Latin.
    if (std::ranges::none_of(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0xC6; })) return;
    for (const char32_t letter : code_points(text)) {
        if (is_loaded_anyway(letter) || !noted_.insert(letter).second) continue;
        if (letter > std::numeric_limits<ImWchar>::max()) {
            too_high_ += letter;
        } else if (Typeface::with_letter(letter, false) == nullptr) {
            missing_ += letter;
        } else {
            found_.insert(letter);
            pending_ = true;
            unshaped_ = unshaped_ || needs_shaping(letter);
        }
    }
}

void ExtraLetters::start_over() {
    ranges_.clear();
    pending_ = false;
}

void ExtraLetters::merge(float pixels, bool bold) {
    std::map<const Typeface*, std::vector<ImWchar>*> ranges_of;
    std::vector<const Typeface*> faces;  // in an order that does not depend on their addresses
    for (const char32_t letter : found_) {
        const Typeface* face = Typeface::with_letter(letter, bold);
        if (face == nullptr) continue;
        std::vector<ImWchar>*& ranges = ranges_of[face];
        if (ranges == nullptr) {
            ranges = &ranges_.emplace_back();
            faces.push_back(face);
        }
        ranges->insert(ranges->end(), 2, static_cast<ImWchar>(letter));
    }
    for (const Typeface* face : faces) {
        std::vector<ImWchar>& ranges = *ranges_of[face];
        ranges.push_back(0);
        ImFontConfig config;
        config.MergeMode = true;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 2;
        config.FontNo = face->index();
        // ImGui sizes a font by its line, and letters match when their ems do.
        const double line = std::round(pixels) * face->line_height() / Typeface::built_in(bold).line_height();
        // It only reads the bytes.
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(face->bytes().data()),
                                                   static_cast<int>(face->bytes().size()),
                                                   static_cast<float>(std::max(line, 1.0)), &config, ranges.data());
    }
}

std::vector<std::string> ExtraLetters::take_warnings() {
    std::vector<std::string> warnings;
    if (!missing_.empty()) warnings.push_back(missing_letters_message(std::exchange(missing_, {})));
    if (!too_high_.empty()) {
        warnings.push_back(fmt::format("labels cannot show U+{:X}, or other emoji and rare letters beyond U+FFFF",
                                       static_cast<unsigned>(std::exchange(too_high_, {}).front())));
    }
    if (unshaped_ && !std::exchange(warned_of_shaping_, true)) {
        warnings.emplace_back(
            "labels neither join letters nor write from right to left, as this script needs; text as a shape does");
    }
    return warnings;
}

void note_letters(std::string_view text) {
    if (auto* letters = static_cast<ExtraLetters*>(ImGui::GetIO().UserData)) letters->note(text);
}

}  // namespace wavetank
