#pragma once

#include <array>
#include <memory>
#include <optional>

#include "sim/mean_store.hpp"
#include "solvers/gl/dispatch.hpp"

namespace wavetank {

/// Running means in storage buffers, filtered from a GpuSolver's field.
class GpuMeans final : public MeanStore {
public:
    GpuMeans(Rect rect, std::shared_ptr<Kernels> kernels);

    void open(MeanChannel channel) override;
    void close(MeanChannel channel) override { slot(channel).reset(); }
    void seed(Solver& solver, const MeanSeed& seed) override;
    void add(Solver& solver, std::span<const MeanSample> samples) override;
    [[nodiscard]] const Patch& mean(MeanChannel channel) override;
    [[nodiscard]] Later<std::vector<float>> gather(MeanChannel channel, std::span<const Place> cells) override;
    bool draw(Display display, float floor, const FieldPicture& picture) override;
    [[nodiscard]] MeanPlanes save(MeanChannel channel) override;
    void restore(MeanChannel channel, MeanPlanes planes) override;

private:
    struct Channel {
        gl::Buffer first{"running mean, first section"};
        gl::Buffer second{"running mean, second section"};
        gl::Buffer mean{"running mean"};
        std::optional<Patch> copy;  ///< of the mean, if it has been asked for since it changed
    };

    std::optional<Channel>& slot(MeanChannel channel) { return channels_.at(static_cast<std::size_t>(channel)); }
    const gl::Program& use_filter(Solver& solver, std::string_view defines);
    void run_filter(MeanChannel channel);
    [[nodiscard]] Patch download(const gl::Buffer& plane) const;

    Rect rect_;
    Rect padded_;  ///< to whole vec4s of the field
    std::shared_ptr<Kernels> kernels_;
    std::array<std::optional<Channel>, 3> channels_;
};

}  // namespace wavetank
