#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "scene/scene.hpp"
#include "scene/schema/setting.hpp"

namespace wavetank {

/// The pokes, raindrops and changes that are still to come.
class Timeline {
public:
    Timeline(std::vector<Poke> pokes, std::vector<Change> changes, int rain_seed);

    void add(const Poke& poke);
    /// Stops a setting's glide, because the user has taken hold of it. Of a pair, the other number glides on.
    void release(const SettingId& setting);

    [[nodiscard]] bool gliding() const { return !glides_.empty(); }
    /// How many pokes and changes are still to come.
    [[nodiscard]] std::size_t size() const { return pokes_.size() + changes_.size(); }

    /// Takes the changes after `time` from a new list, and stops the glides that are no longer on it.
    void replace_changes(const Scene& scene, const std::vector<Change>& changes, double time);

    /// Counts down one step towards the next raindrop.
    void pass(const Rain& rain, double dt);
    /// The same for rain that follows the music, given what Accompaniment::hear() says of the step.
    void pass(const Scene& scene, double dt, double heard);

    /// Whether anything is to be done at this step. `time` includes the allowance for rounding.
    [[nodiscard]] bool due(std::int64_t step, double time) const;
    /// Whether all that is due is for glides of sources to move on, with none starting or ending.
    [[nodiscard]] bool only_sources_glide(std::int64_t step, double time) const;
    /// The scene after the changes that are due, if any are. Throws an InputError if a change no longer fits.
    [[nodiscard]] std::optional<Scene> take_changes(const Scene& scene, std::int64_t step, double time);
    [[nodiscard]] std::vector<Poke> take_pokes(const Scene& scene, double time);

private:
    struct Glide {
        Change change;
        SettingId setting;
        Value from;
        Value to;
        int stride;        ///< steps between updates
        std::string axis;  ///< of a pair, once the other one has been released

        [[nodiscard]] bool ended(double time) const { return time >= change.time + change.over; }
        [[nodiscard]] bool due(std::int64_t step, double time) const { return step % stride == 0 || ended(time); }
    };

    [[nodiscard]] bool pokes_due(double time) const;
    [[nodiscard]] bool changes_due(std::int64_t step, double time) const;
    static bool goes_on(Glide& glide, const Scene& scene, const Change& change);
    static void move(const Glide& glide, Scene& scene, double time);
    double uniform();

    std::vector<Poke> pokes_;  ///< the latest first
    std::vector<Change> changes_;
    std::vector<Glide> glides_;
    int rain_seed_;
    std::mt19937_64 random_;
    double until_drop_;  ///< in drops expected, so that the rate may change
};

}  // namespace wavetank
