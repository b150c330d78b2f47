#pragma once

#include <filesystem>
#include <string>

#include "base/vec2.hpp"
#include "scene/music.hpp"
#include "scene/where.hpp"

namespace wavetank {

enum class SourceShape { point, line, hull, text, picture, row };
enum class Signal { sine, ricker, packet, chirp, formula, triangle, pulse, file, hump };
enum class Envelope { hann, sine, gaussian };
enum class LineProfile { flat, gaussian };
/// What counts as the shape in a picture.
enum class Ink { drawing, alpha };
enum class Motion { straight, shuttle, orbit };

struct Source {
    std::string name;
    SourceShape shape = SourceShape::point;
    Vec2 position;
    Vec2 from;
    Vec2 to;
    Vec2 size{1, 0.4};
    double draft = 1;
    double top_speed = 0;
    std::string text;
    std::string font;  ///< a family of the system's, or empty for the built-in one
    bool bold = false;
    double height = 1;              ///< of a capital
    std::filesystem::path picture;  ///< relative to Scene::folder, or a data: name (io/data_name.hpp)
    Ink convention = Ink::drawing;
    bool stamp = false;
    double softness = 0;
    double taper = 0;
    LineProfile profile = LineProfile::flat;
    double steer = 0;
    double phase_ramp = 0;
    int poles = 1;
    double radius = 0.1;
    double angle = 0;
    double spin = 0;
    int count = 2;
    double spacing = 2;
    double phase_step = 0;
    bool imposed = false;
    Signal signal = Signal::sine;
    double frequency = 1;
    double wavelength = 0;  ///< if above 0, the frequency follows from it
    double amplitude = 1;
    double phase = 0;
    double cycles = 5;
    Envelope envelope = Envelope::hann;
    double end_frequency = 2;
    double duration = 5;
    std::string formula;
    std::filesystem::path file;  ///< relative to Scene::folder
    std::string column;
    std::string time_column;
    double time_unit = 0;
    int skip_lines = 0;
    double sample_rate = 0;
    double playback = 1;
    double start = 0;
    double stop = infinity;
    double repeat = 0;
    int shots = 0;  ///< each new number above 0 fires one more burst
    Follow follow = Follow::none;
    Vec2 band = audible_band;
    Motion motion = Motion::straight;
    Vec2 velocity;
    Vec2 travel{1, 0};
    Vec2 center;
    double period = 10;
    double pause = 0;
    bool clockwise = false;
    Where where;

    bool operator==(const Source&) const = default;
    /// At time 0.
    [[nodiscard]] Vec2 middle() const { return shape == SourceShape::line ? (from + to) / 2 : position; }
    /// A hull presses on the water, and has no signal.
    [[nodiscard]] bool is_hull() const { return shape == SourceShape::hull; }
    /// Text and pictures send from their outlines, or are stamped. They stay where they are.
    [[nodiscard]] bool has_outline() const { return shape == SourceShape::text || shape == SourceShape::picture; }
    /// A stamp is pressed into the surface at an instant, and has no signal either.
    [[nodiscard]] bool is_stamp() const { return stamp && has_outline(); }
    [[nodiscard]] bool has_signal() const { return !is_hull() && !is_stamp(); }
    /// Whether the signal's waves are about as long as `frequency` says.
    [[nodiscard]] bool has_frequency() const {
        return has_signal() && signal != Signal::formula && signal != Signal::pulse && signal != Signal::file;
    }
    /// Whether the signal is an envelope on a sine wave, which has a phase to shift.
    [[nodiscard]] bool has_carrier() const {
        return has_signal() && (signal == Signal::sine || signal == Signal::packet || signal == Signal::chirp);
    }
    /// Whether the signal is a wave that goes on for ever.
    [[nodiscard]] bool is_steady() const {
        return has_signal() && (signal == Signal::sine || signal == Signal::triangle);
    }
    /// Whether the signal comes to an end, so that it can be fired again. A formula ends only by repeating.
    [[nodiscard]] bool sends_bursts() const {
        return is_stamp() || (has_signal() && !is_steady() && (signal != Signal::formula || repeat > 0));
    }
    [[nodiscard]] bool is_row() const { return shape == SourceShape::row; }
    [[nodiscard]] bool is_multipole() const { return shape == SourceShape::point && poles > 1; }
    [[nodiscard]] bool moves() const {
        if (has_outline()) return false;
        return motion != Motion::straight || velocity != Vec2{} || (is_multipole() && spin != 0);
    }
    [[nodiscard]] bool follows() const { return follow != Follow::none && has_signal(); }
    [[nodiscard]] bool imposes() const { return imposed && !is_hull() && !has_outline() && !moves(); }
};

}  // namespace wavetank
