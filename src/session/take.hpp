#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"
#include "session/take_camera.hpp"

namespace wavetank {

/// The seconds of video from the time `from` to the end of a take. Nothing for another scene, or after its end.
std::optional<double> take_seconds(const Scene& scene, double from);

/// Records what the user does to a session as pokes and changes that replay it exactly.
class Take {
public:
    /// `session` must be at its start. The take becomes its observer, so remove that before the take goes.
    explicit Take(Session& session);
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;
    ~Take() = default;

    /// Call after the wave has moved.
    void follow(const Session& session);

    /// A sentence on what happened that no scene file can hold, if anything has. The take ends just before that.
    [[nodiscard]] const std::optional<std::string>& obstacle() const { return obstacle_; }
    /// Its length so far, in seconds of video.
    [[nodiscard]] double seconds() const { return seconds_; }
    /// The scene that replays it. Its poster time is the take's end.
    [[nodiscard]] Scene scene() const;

private:
    void note_poke(const Session& session, Poke poke);
    void note_edit(Session& session, const Scene& before, const Scene& after);
    void note_view(double time, View before, View after);
    void note_settings(Session& session, const Scene& before, const Scene& after);
    void note_script(Session& session, const Scene& before, std::vector<Change>& changes);
    void keep_markers(const Scene& after);
    int next_order();

    Scene start_;                 ///< the scene at time 0, with its own pokes and changes
    std::vector<Change> script_;  ///< the session's own changes, as they were last seen
    std::string backend_;
    std::size_t jumps_;
    std::vector<Poke> pokes_;
    std::vector<Change> changes_;
    CameraTrack camera_;
    int order_ = 0;
    double end_ = 0;
    double seconds_ = 0;
    std::optional<std::string> obstacle_;
};

}  // namespace wavetank
