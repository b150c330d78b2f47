#include "gui/panels/toasts.hpp"

#include <fmt/format.h>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr double toast_seconds = 5;
constexpr std::size_t most_toasts = 4;

/// Lays cards out from the top of the tank downwards.
class CardStack {
public:
    enum class Answer { none, accepted, dismissed };

    CardStack(Gui& gui, Area tank, std::vector<Area>& covered)
        : gui_(gui), tank_(tank), covered_(covered), top_(tank.low.y + 12 * gui.scale()) {}

    Answer add(const std::string& name, const char* glyph, ImU32 color, const std::string& text,
               std::string_view offer) {
        const float unit = gui_.scale();
        ImFont* font = gui_.font(Font::text);
        const float room = std::clamp(tank_.width() - 110 * unit, 60 * unit, 560 * unit);
        note_letters(text);
        const ImVec2 words = font->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, room, text.c_str());
        const float offer_width = offer.empty() ? 0 : text_size(font, offer).x + 24 * unit;
        const ImVec2 size =
            ImVec2(std::max(words.x, offer_width), words.y) + ImVec2(80, offer.empty() ? 22 : 58) * unit;
        const ImVec2 low{std::round(tank_.center().x - size.x / 2), std::round(top_)};
        covered_.push_back({low, low + size});
        top_ += size.y + theme::gap * unit;

        begin_card(name.c_str(), covered_.back(), unit);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 start = low + ImVec2(38, 11) * unit;
        paint_text(list, font, low + ImVec2(20, 11) * unit, {0.5, 0}, color, glyph);
        list.AddText(font, ImGui::GetFontSize(), start, theme::text, text.c_str(), nullptr, room);
        Answer answer = Answer::none;
        ImGui::SetCursorScreenPos({low.x + size.x - 32 * unit, low.y + 7 * unit});
        if (button(gui_, name + ".close", icon::close, ImVec2(24, 24) * unit,
                   {.text = theme::muted, .font = Font::small})) {
            answer = Answer::dismissed;
        }
        if (!offer.empty()) {
            ImGui::SetCursorScreenPos({start.x, start.y + words.y + theme::gap * unit});
            if (button(gui_, name + ".offer", offer, {offer_width, 28 * unit}, {.fill = theme::raised}))
                answer = Answer::accepted;
        }
        ImGui::End();
        return answer;
    }

private:
    Gui& gui_;
    Area tank_;
    std::vector<Area>& covered_;
    float top_;
};

}  // namespace

void Toasts::add(Kind kind, std::string text, std::optional<Offer> offer) {
    std::erase_if(toasts_, [&](const Toast& old) { return old.text == text; });
    if (toasts_.size() == most_toasts) {
        const auto passing = std::ranges::find_if(toasts_, [](const Toast& old) { return old.kind != Kind::error; });
        toasts_.erase(passing != toasts_.end() ? passing : toasts_.begin());
    }
    toasts_.push_back({kind, std::move(text), std::move(offer)});
}

void Toasts::withdraw_refusal() {
    std::erase_if(toasts_,
                  [](const Toast& toast) { return toast.kind == Kind::refusal || toast.kind == Kind::advice; });
}

void Toasts::dismiss_old_errors() {
    std::erase_if(toasts_, [](const Toast& toast) { return toast.kind == Kind::error && toast.age > 0; });
}

bool Toasts::let_pass(double seconds) {
    for (Toast& toast : toasts_) toast.age += seconds;
    return std::erase_if(toasts_,
                         [](const Toast& toast) { return toast.kind < Kind::error && toast.age > toast_seconds; }) > 0;
}

void Toasts::draw(Gui& gui, Area tank, const std::optional<CoarseGrid>& coarse, Commands& commands,
                  std::vector<Area>& covered) {
    using enum CardStack::Answer;
    CardStack stack(gui, tank, covered);
    warning_dismissed_ = warning_dismissed_ && coarse;
    if (coarse && !warning_dismissed_) {
        const std::string offer =
            coarse->resolution <= max_grid_side ? fmt::format("Use resolution {}", coarse->resolution) : "";
        const auto answer = stack.add("coarse", icon::alert, theme::warning, capitalized(coarse->message) + ".", offer);
        warning_dismissed_ = answer == dismissed;
        if (answer == accepted)
            commands.emplace_back(SetSetting{"tank.resolution", Value::of(static_cast<double>(coarse->resolution))});
    }
    for (std::size_t n = 0; n < toasts_.size(); ++n) {
        const Toast& toast = toasts_[n];
        constexpr std::array colors{theme::accent, theme::warning, theme::danger, theme::warning};
        const auto answer = stack.add(
            fmt::format("toast{}", n), toast.kind == Kind::success ? icon::check : icon::alert,
            colors.at(static_cast<std::size_t>(toast.kind)), toast.text, toast.offer ? toast.offer->label : "");
        if (answer == accepted && toast.offer) commands.emplace_back(toast.offer->command);
        if (answer == none) continue;
        toasts_.erase(toasts_.begin() + static_cast<std::ptrdiff_t>(n));
        break;
    }
}

}  // namespace wavetank
