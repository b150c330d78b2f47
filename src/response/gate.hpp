#pragma once

#include <complex>
#include <span>
#include <vector>

#include "sim/simulation.hpp"

namespace wavetank {

/// The links of the grid that a screen crosses. The power along them is the one that the scheme conserves, so what
/// passes out through a closed ring of screens is exactly what is sent inside it.
class Gate {
public:
    struct Power {
        double net = 0;    ///< in power_unit(), towards the right of one who looks from the screen's `from` to its `to`
        double gross = 0;  ///< about what the same amplitudes would carry straight through it
    };

    Gate(const Scene& scene, const Problem& problem, const Screen& screen);

    /// How many values it reads.
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] std::vector<float> read(Simulation& simulation) const;
    /// The mean power, given the phasors of those values.
    [[nodiscard]] Power power(std::span<const std::complex<float>> phasors, double frequency) const;

private:
    struct Node {
        int layer;  ///< one of water's levels, or its surface after them
        int i;
        int j;
        auto operator<=>(const Node&) const = default;
    };
    struct Link {
        std::size_t from;
        std::size_t to;
        double weight;
    };

    WaveKind kind_;
    double cell_;
    bool membrane_;
    std::vector<Node> nodes_;  ///< layer by layer
    std::vector<Link> links_;
    Rect bounds_;
};

}  // namespace wavetank
