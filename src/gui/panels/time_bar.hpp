#pragma once

#include <cstddef>
#include <optional>

#include "gui/panels/part.hpp"

namespace wavetank {

/// The clock under the tank, and the bar that goes back in time. While presenting it also has play and restart.
class TimeBar : public Part {
public:
    explicit TimeBar(Host& host) : host_(&host) {}

    void started(bool another_scene) override;
    bool act(Action action) override;
    void update(double seconds) override;
    void draw(Slot slot, Sheet& sheet) override;

private:
    class Axis;

    /// What the pointer has taken hold of.
    struct Grip {
        enum class What { play_head, loop_end };

        What what = What::play_head;
        double anchor = 0;  ///< the time of the loop's other end
        bool was_playing = false;
        float x = 0;                  ///< in the last frame
        std::optional<double> asked;  ///< the time that was last sought
    };

    void toggle_loop();
    void loop_over(double from, double to);
    void refuse() const;

    void draw_track(Sheet& sheet, float width);
    void take_hold(Sheet& sheet, const Axis& axis);
    void drag(Sheet& sheet, const Axis& axis);
    void let_go(Sheet& sheet, const Axis& axis);
    void draw_speed(Sheet& sheet, ImVec2 size);

    Host* host_;
    std::optional<Grip> grip_;
    int slowness_ = 4;  ///< of a loop
    std::size_t edits_left_behind_ = 0;
};

}  // namespace wavetank
