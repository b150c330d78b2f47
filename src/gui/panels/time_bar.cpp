#include "gui/panels/time_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

/// Of viewing: the stretch that a loop begins with.
constexpr double first_loop_seconds = 3;
constexpr int slowest_loop = 16;
constexpr float time_button_side = 24;
constexpr float loop_speed_width = 46;
constexpr float loop_handle_reach = 5;

/// Enough decimals to see one step go by, in a unit that suits the scene.
std::string clock_text(double time, double dt) {
    constexpr std::array<std::string_view, 6> units{"s", "ms", "µs", "ns", "ps", "fs"};
    std::size_t unit = 0;
    while (dt < 1e-4 && time < 100 && unit + 1 < units.size()) {
        ++unit;
        dt *= 1000;
        time *= 1000;
    }
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(dt))), 0, 4);
    return fmt::format("t = {:.{}f} {}", time, decimals, units.at(unit));
}

std::string why_no_past(const Past& past) {
    if (past.budget() == 0) return "Going back in time is turned off. Rewind memory, in the Look tab, turns it on.";
    return fmt::format(
        "This tank is too large to go back in time with {} MiB. Lower its resolution, or raise Rewind memory in the "
        "Look tab.",
        past.budget() >> 20U);
}

void time_button(Sheet& sheet, Action action, std::string_view name, std::string_view glyph, ImVec2 size,
                 ButtonLook look) {
    look.font = sheet.model.presenting ? Font::text : Font::small;
    if (button(sheet.gui, name, glyph, size, look)) sheet.commands.emplace_back(action);
    tooltip(sheet.gui, info_of(action).label, info_of(action).shortcut);
    ImGui::SameLine(0, 0);
}

}  // namespace

/// Lays the past out along the track, by the viewer's clock, so that a skip or a change of pace squeezes nothing.
class TimeBar::Axis {
public:
    Axis(const Past& past, float left, float right)
        : past_(&past),
          left_(left),
          right_(std::max(right, left + 1)),
          first_(past.viewed_at(past.begin())),
          last_(past.viewed_at(past.end().time)) {}

    [[nodiscard]] double seconds() const { return last_ - first_; }
    [[nodiscard]] bool shows(double viewed) const { return viewed >= first_; }
    [[nodiscard]] float x_when(double viewed) const {
        const double share = seconds() > 0 ? std::clamp((viewed - first_) / seconds(), 0.0, 1.0) : 1;
        return std::round(std::lerp(left_, right_, static_cast<float>(share)));
    }
    [[nodiscard]] float x_of(double time) const { return x_when(past_->viewed_at(time)); }
    [[nodiscard]] double time_at(float x) const {
        return past_->time_at(std::lerp(first_, last_, std::clamp<double>((x - left_) / (right_ - left_), 0, 1)));
    }

private:
    const Past* past_;
    float left_;
    float right_;
    double first_;
    double last_;
};

void TimeBar::started(bool another_scene) {
    grip_.reset();
    if (another_scene) edits_left_behind_ = host_->session().edits_left_behind();
}

void TimeBar::update(double /*seconds*/) {
    const std::size_t count = host_->session().edits_left_behind();
    if (std::exchange(edits_left_behind_, count) == count) return;
    host_->toasts().add(Toasts::Kind::success, "It goes on from here without your later edits. Undo brings them back.");
}

void TimeBar::refuse() const {
    const Past& past = host_->session().past();
    host_->toasts().add(Toasts::Kind::refusal, past.empty() ? why_no_past(past) : "There is nothing earlier to show");
}

bool TimeBar::act(Action action) {
    Session& session = host_->session();
    if (action == Action::step_back) {
        if (!session.step_back()) refuse();
    } else if (action == Action::latest) {
        session.set_loop(std::nullopt);
        if (session.rewound()) session.seek(infinity);
    } else if (action == Action::loop) {
        toggle_loop();
    } else {
        return false;
    }
    return true;
}

/// It loops what is about to be replayed, or else what has just been seen.
void TimeBar::toggle_loop() {
    Session& session = host_->session();
    if (session.loop()) return session.set_loop(std::nullopt);
    const Past& past = session.past();
    const double end = std::min(past.viewed_at(session.time()) + first_loop_seconds, past.viewed_at(past.end().time));
    loop_over(past.time_at(end - first_loop_seconds), past.time_at(end));
    if (!session.loop()) refuse();
}

void TimeBar::loop_over(double from, double to) {
    Session& session = host_->session();
    session.set_loop(Session::Loop{from, to, 1.0 / slowness_});
    if (session.loop()) session.set_paused(false);
}

void TimeBar::take_hold(Sheet& sheet, const Axis& axis) {
    const Session& session = *sheet.model.session;
    const float x = ImGui::GetIO().MousePos.x;
    grip_ = {.was_playing = !session.paused(), .x = x};
    const auto hold_loop_by = [&](double anchor) {
        grip_->what = Grip::What::loop_end;
        grip_->anchor = anchor;
    };
    if (ImGui::GetIO().KeyShift) {
        hold_loop_by(axis.time_at(x));
    } else if (const std::optional<Session::Loop>& loop = session.loop()) {
        const float to_start = std::abs(x - axis.x_of(loop->from));
        const float to_end = std::abs(x - axis.x_of(loop->to));
        if (std::min(to_start, to_end) <= loop_handle_reach * sheet.gui.scale())
            hold_loop_by(to_start < to_end ? loop->to : loop->from);
    }
    sheet.commands.emplace_back([this] { host_->session().set_paused(true); });
}

void TimeBar::drag(Sheet& sheet, const Axis& axis) {
    Grip& grip = grip_.value();
    const float x = ImGui::IsMousePosValid() ? ImGui::GetIO().MousePos.x : grip.x;
    const float moved = std::abs(x - std::exchange(grip.x, x));
    double time = axis.time_at(x);
    // A quick drag is shown the copies that it passes, which take no stepping. It gets the exact moment when it rests.
    const double copy = sheet.model.session->past().nearest_copy(time);
    if (2 * std::abs(axis.x_of(copy) - x) < moved) time = copy;
    if (std::exchange(grip.asked, time) != time)
        sheet.commands.emplace_back([this, time] { host_->session().seek(time); });
}

void TimeBar::let_go(Sheet& sheet, const Axis& axis) {
    const Grip grip = std::exchange(grip_, std::nullopt).value();
    const double time = axis.time_at(ImGui::IsMousePosValid() ? ImGui::GetIO().MousePos.x : grip.x);
    sheet.commands.emplace_back([this, grip, time] {
        host_->session().set_paused(!grip.was_playing);
        if (grip.what == Grip::What::play_head) return host_->session().seek(time);
        loop_over(std::min(grip.anchor, time), std::max(grip.anchor, time));
    });
}

void TimeBar::draw_track(Sheet& sheet, float width) {
    Gui& gui = sheet.gui;
    const Session& session = *sheet.model.session;
    const Past& past = session.past();
    const float unit = gui.scale();
    ImGui::InvisibleButton("track", {std::max(width, 1.0F), ImGui::GetItemRectSize().y});
    gui.name_item("time.track");
    const float left = std::round(ImGui::GetItemRectMin().x + 8 * unit);
    const float right = std::round(ImGui::GetItemRectMax().x - 8 * unit);
    const float y = std::round(sheet.area.center().y);
    const Axis axis(past, left, right);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto band = [&](float from, float to, float half, ImU32 color) {
        list.AddRectFilled({from, y - std::round(half * unit)}, {to, y + std::round(half * unit)}, color, 2 * unit);
    };
    if (past.empty()) {
        grip_.reset();
        paint_text(list, gui.font(Font::small), {left, y}, {0, 0.5}, theme::faint,
                   fitted(gui.font(Font::small), past.budget() > 0 ? "Too large to rewind" : "Rewind is off", width));
        return tooltip(gui, why_no_past(past));
    }
    if (ImGui::IsItemActivated()) take_hold(sheet, axis);
    if (grip_) ImGui::IsItemActive() ? drag(sheet, axis) : let_go(sheet, axis);
    if (!session.rewound()) {
        tooltip(gui, fmt::format("Drag to go back through the last {:.0f} s", axis.seconds()),
                "Shift+drag loops a stretch in slow motion. A poke or an edit there starts a new future.");
    }

    // It takes on colour only when it is in use.
    const bool lit = session.rewound() || grip_ || ImGui::IsItemHovered();
    const float knob = session.rewound() ? axis.x_of(session.time()) : right;
    band(left, right, 1.5F, theme::hovered);
    band(left, knob, 1.5F, lit ? theme::accent : theme::pressed);
    float marked = -1;
    for (const Past::Input& input : past.inputs()) {
        const float x = axis.x_when(input.viewed);
        if (!axis.shows(input.viewed) || std::exchange(marked, x) == x) continue;
        list.AddRectFilled({x, y - 7 * unit}, {x + std::round(unit), y - 4 * unit},
                           lit ? theme::muted : theme::pressed);
    }
    std::optional<Session::Loop> stretch = session.loop();
    if (grip_ && grip_->what == Grip::What::loop_end) stretch = Session::Loop{grip_->anchor, axis.time_at(grip_->x)};
    if (stretch) {
        const std::array ends{axis.x_of(stretch->from), axis.x_of(stretch->to)};
        band(std::ranges::min(ends), std::ranges::max(ends), 7,
             (theme::accent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 64));
        for (const float end : ends) band(end - unit, end + unit, 8, theme::accent);
    }
    list.AddCircleFilled({knob, y}, (lit ? 5.0F : 4.0F) * unit, lit ? theme::text : theme::faint);
}

void TimeBar::draw_speed(Sheet& sheet, ImVec2 size) {
    const std::string text = slowness_ == 1 ? "1×" : fmt::format("1/{}×", slowness_);
    if (button(sheet.gui, "time.speed", text, size, {.text = theme::accent, .font = Font::small})) {
        sheet.commands.emplace_back([this] {
            slowness_ = slowness_ < slowest_loop ? 2 * slowness_ : 1;
            if (const auto loop = host_->session().loop()) loop_over(loop->from, loop->to);
        });
    }
    tooltip(sheet.gui, "The speed of the loop. Click for another.");
}

void TimeBar::draw(Slot slot, Sheet& sheet) {
    if (slot != Slot::time) return;
    Gui& gui = sheet.gui;
    const Session& session = *sheet.model.session;
    const Area area = sheet.area;
    const float unit = gui.scale();
    const float side = std::round((sheet.model.presenting ? theme::tool_side : time_button_side) * unit);
    const ImVec2 size{side, side};
    ImGui::SetCursorScreenPos({area.low.x + theme::gap * unit, std::round(area.center().y - side / 2)});
    if (sheet.model.presenting) {
        time_button(sheet, Action::pause, "time.play", session.paused() ? icon::play : icon::pause, size,
                    {.text = session.paused() ? theme::accent : theme::text});
        time_button(sheet, Action::reset, "time.restart", info_of(Action::reset).icon, size, {});
    }
    const float start = ImGui::GetCursorScreenPos().x + theme::gap * unit;
    const float clock = paint_figures(*ImGui::GetWindowDrawList(), gui.font(Font::small), {start, area.center().y},
                                      session.rewound() ? theme::accent : theme::text,
                                      clock_text(session.time(), session.simulation().problem().dt));
    // The track must not move under the pointer when the clock gains a digit.
    ImGui::Dummy({theme::gap * unit + std::max(clock, 94 * unit), side});
    ImGui::SameLine(0, 0);
    const float speed_width = loop_speed_width * unit;
    const float width = area.high.x - ImGui::GetCursorScreenPos().x - 3 * side - speed_width;
    if (width < 2 * side) return;

    time_button(sheet, Action::step_back, "time.back", icon::step_back, size, {.text = theme::muted});
    draw_track(sheet, width);
    ImGui::SameLine(0, 0);
    time_button(sheet, Action::loop, "time.loop", icon::loop, size,
                {.text = session.loop() ? theme::accent : theme::muted});
    if (session.loop()) {
        draw_speed(sheet, {speed_width, side});
        ImGui::SameLine(0, 0);
    }
    if (session.rewound()) time_button(sheet, Action::latest, "time.latest", icon::skip, size, {.text = theme::muted});
}

}  // namespace wavetank
