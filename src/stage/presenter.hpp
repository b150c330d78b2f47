#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/renderer.hpp"
#include "sim/simulation.hpp"
#include "stage/gain.hpp"

namespace wavetank {

/// Draws a running simulation, whichever solver it is on.
class Presenter {
public:
    explicit Presenter(const gl::Device& device);

    /// Shows the field at `time`, which may lie between the last two steps. That keeps slow motion smooth.
    void draw(Canvas& canvas, PixelSize size, Simulation& simulation, double time, const Gain& gain,
              const Quality& quality);

private:
    /// What a picture of means was made from. They change less often than frames are drawn.
    struct Sampled {
        std::uint64_t version;
        Display display;
        double floor;
        PixelSize size;

        bool operator==(const Sampled&) const = default;
    };

    [[nodiscard]] PixelSize texels_for(const Grid& grid, int side) const;
    Surface displacement(Simulation& simulation, double time, PixelSize size, const Gain& gain);
    Surface mean(const Simulation& simulation, PixelSize size, const Gain& gain);

    int largest_side_;
    Renderer renderer_;
    gl::Texture field_{"field"};
    std::vector<float> texels_;
    std::optional<Sampled> sampled_;
};

}  // namespace wavetank
