#pragma once

#include <imgui.h>

#include <array>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wavetank {

/// What every font has from the start: Latin, Greek, Cyrillic, punctuation, arrows, ∂ and −.
inline constexpr std::array<ImWchar, 15> text_ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010, 0x2026,
                                                     0x2190, 0x2193, 0x2202, 0x2202, 0x2212, 0x2212, 0};

/// The other letters that text has needed so far. They come from the built-in font, or else from the system's.
class ExtraLetters {
public:
    void note(std::string_view text);
    /// Whether letters have been found since the fonts were last made.
    [[nodiscard]] bool pending() const { return pending_; }
    /// Call it when ImGui's fonts have been cleared.
    void start_over();
    /// Adds them all to the font that ImGui was given last, which is `pixels` high.
    void merge(float pixels, bool bold);
    /// About the letters noted since the last call that will not show as they should.
    [[nodiscard]] std::vector<std::string> take_warnings();

private:
    std::set<char32_t> noted_;
    std::set<char32_t> found_;
    std::u32string missing_;
    std::u32string too_high_;
    bool pending_ = false;
    bool unshaped_ = false;
    bool warned_of_shaping_ = false;
    std::list<std::vector<ImWchar>> ranges_;  ///< ImGui reads them later
};

/// Has the current Gui load any letters of `text` that its fonts lack. paint_text(), text_size(), paragraph() and
/// text_field() do so already.
void note_letters(std::string_view text);

}  // namespace wavetank
