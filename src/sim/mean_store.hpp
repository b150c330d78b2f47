#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/view.hpp"
#include "sim/solver.hpp"

// The arrays of measure/running_means, which stay beside the field: on the host or on a solver's device.
namespace wavetank {

enum class MeanChannel { squares, in_phase, quadrature };

/// A sample for one channel, which has two low-pass sections in series. In each cell
///     input = u·(square·u + linear) + negligible,   first += share·(input − first),   second += share·(first −
///     second), mean = scale·(of_input·input + of_first·first + second).
struct MeanSample {
    /// Far below any wave. Means that decayed into denormal numbers would be very slow.
    static constexpr float negligible = 1e-35F;

    MeanChannel channel = MeanChannel::squares;
    float square = 0;
    float linear = 0;
    float share = 0;
    float of_input = 0;
    float of_first = 0;
    float scale = 0;
};

/// Starts a channel from a pure tone x + iy, where y = u and x = (u − p − versine·u)·cosecant. First, second and mean
/// each become a weighted sum: of x², xy and y² for the squares, and else of x and y.
struct MeanSeed {
    MeanChannel channel = MeanChannel::squares;
    float versine = 0;  ///< of the angle that the tone turns through in a step
    float cosecant = 0;
    std::array<std::array<float, 3>, 3> weights{};
};

/// A channel's first section, its second, and its mean.
using MeanPlanes = std::array<Patch, 3>;

class MeanStore {
public:
    MeanStore() = default;
    MeanStore(const MeanStore&) = delete;
    MeanStore& operator=(const MeanStore&) = delete;
    virtual ~MeanStore() = default;

    /// Gives a channel planes of zeros. The rest is only for channels that have planes.
    virtual void open(MeanChannel channel) = 0;
    virtual void close(MeanChannel channel) = 0;

    /// These read the field of the solver that the store was made for.
    virtual void seed(Solver& solver, const MeanSeed& seed) = 0;
    virtual void add(Solver& solver, std::span<const MeanSample> samples) = 0;

    /// Waits for a device. The patch holds until the channel next changes.
    [[nodiscard]] virtual const Patch& mean(MeanChannel channel) = 0;
    [[nodiscard]] virtual Later<std::vector<float>> gather(MeanChannel channel, std::span<const Place> cells) = 0;
    /// A store on a device fills the picture's texture with a display, less `floor` for decibels, and returns true.
    /// The texture is RG32F for the phase.
    virtual bool draw(Display display, float floor, const FieldPicture& picture) = 0;

    [[nodiscard]] virtual MeanPlanes save(MeanChannel channel) = 0;
    virtual void restore(MeanChannel channel, MeanPlanes planes) = 0;
};

}  // namespace wavetank
