#pragma once

#include <cstdint>
#include <optional>

#include "measure/shown_simulation.hpp"
#include "render/presenter/gain.hpp"
#include "render/presenter/soundings.hpp"
#include "render/renderer.hpp"

namespace wavetank {

/// Draws a running simulation, whichever solver it is on.
class Presenter {
public:
    explicit Presenter(const gl::Device& device);

    /// Shows the field at `time`, which may lie between the last two steps. That keeps slow motion smooth.
    void draw(Canvas& canvas, PixelSize size, ShownSimulation& simulation, double time, const Gain& gain,
              const Quality& quality);
    /// The same with `scene`, which is the simulation's posed() with another look or camera.
    void draw(Canvas& canvas, PixelSize size, ShownSimulation& simulation, const Scene& scene, double time,
              const Gain& gain, const Quality& quality);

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
    Surface displacement(ShownSimulation& simulation, double time, PixelSize size, const Gain& gain);
    Surface mean(const ShownSimulation& simulation, PixelSize size, const Gain& gain);

    int largest_side_;
    Renderer renderer_;
    gl::Texture field_{"field"};
    FieldPicture picture_;
    Soundings soundings_;
    std::optional<Sampled> sampled_;
};

}  // namespace wavetank
