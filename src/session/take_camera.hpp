#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// The camera's moves in a take. They come as a jump in each frame, and are kept as glides, which suit any frame rate.
class CameraTrack {
public:
    /// The view with everything that this records, and the turntable, at its default.
    static View without_camera(View view);

    void note(double time, const View& before, const View& after);
    [[nodiscard]] std::size_t size() const;
    /// Adds the glides to the scene's changes, and puts the moves of time 0 into its view.
    void write(Scene& scene, int order) const;

private:
    struct Move {
        double start;
        double end;
        Value from;
        Value to;
    };

    static bool continues(const Move& move, const Move& next);

    std::map<std::string_view, std::vector<Move>> moves_;
    std::optional<double> azimuth_;  ///< the latest, as the window has it
    double whole_turns_ = 0;         ///< in degrees. The window wraps at 180°, and a glide must not go the long way.
};

}  // namespace wavetank
