#pragma once

#include <optional>
#include <span>
#include <vector>

#include "measure/peaks.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Tells when an instrument's peaks are fit to be compared with theory: the wave has crossed the tank since the scene
/// last changed, the reading has forgotten what came before, and the peaks have stopped moving. Unlike SteadyWatch, it
/// needs no means over the whole tank, and holds for a tank that only rings.
class Settling {
public:
    /// The share of their scale by which peaks may still move from one look to the next.
    static constexpr double tolerance = 0.002;

    /// Starts again if anything that the waves or the instruments feel has changed.
    void follow(const Scene& scene, double now);
    /// Looks at the peaks of a reading that reaches `memory` seconds back. `scale` is the size of their places, or 0
    /// for each one's own.
    void see(std::span<const Match> matches, double scale, double memory, double now);
    /// Takes it on trust, as after a skip to the steady state.
    void declare_settled(double now) { settled_at_ = std::min(settled_at_, now); }
    /// Goes on with other peaks in the same wave.
    void forget_peaks() { seen_.clear(); }

    [[nodiscard]] bool settled(double now) const { return now >= settled_at_; }

private:
    [[nodiscard]] bool differs_from(const Scene& scene) const;

    std::optional<Scene> scene_;
    double changed_at_ = 0;
    double arrival_ = 0;
    double interval_ = 0;
    bool restless_ = false;  ///< something in it moves for ever, so its peaks never stand still
    std::vector<Match> seen_;
    double seen_at_ = 0;
    double settled_at_ = infinity;
};

}  // namespace wavetank
