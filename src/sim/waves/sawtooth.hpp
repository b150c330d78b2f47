#pragma once

#include <vector>

#include "sim/waves/wave.hpp"

namespace wavetank {

/// Finds the waves under about four cells long in a wave, near some cells. They barely travel, and a PML reflects them,
/// so they would never leave. It does not reach through walls.
class SawtoothFilter {
public:
    /// How far from the given cells it looks.
    static constexpr int reach = 12;

    /// `rect` holds all that is within reach of `cells`. `kept` is the share to spare of the ripple from before an
    /// edit.
    SawtoothFilter(const Grid& grid, Rect rect, const std::vector<Place>& cells, double kept);

    /// u and velocity·dt, for each cell within reach.
    using Values = std::vector<Vec2>;

    [[nodiscard]] Values sawtooth(const Problem& problem, const Wave& wave) const;
    /// Takes out the sawtooth that the wave has now, but for its share of what it had before.
    /// The cells of `wake`, which are in order, hold other water now and are spared nothing.
    void remove(const Problem& problem, Wave& wave, const Values& old, const std::vector<Place>& wake) const;

private:
    void remove_wall_modes(const Problem& problem, Wave& wave) const;

    struct Entry {
        Place place;
        float weight = 1;
        std::array<int, 4> next{};  ///< its neighbours' entries, or its own where there is none
    };

    double kept_;
    std::vector<Entry> entries_;
};

/// Near the stability limit a checkerboard of ±1 has almost no energy, so repeated edits of the whole grid could turn a
/// wave into a tall one. This takes it out of such a wave. At a lower Courant number it does nothing.
void remove_checkerboard(const Problem& problem, Wave& wave);

}  // namespace wavetank
