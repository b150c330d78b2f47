#pragma once

#include <array>
#include <optional>

#include "sim/mean_store.hpp"

namespace wavetank {

/// Running means in the host's memory, filtered from copies of any solver's field.
class HostMeans final : public MeanStore {
public:
    explicit HostMeans(Rect rect) : rect_(rect) {}

    void open(MeanChannel channel) override { slot(channel) = MeanPlanes{Patch(rect_), Patch(rect_), Patch(rect_)}; }
    void close(MeanChannel channel) override { slot(channel).reset(); }
    void seed(Solver& solver, const MeanSeed& seed) override;
    void add(Solver& solver, std::span<const MeanSample> samples) override;
    [[nodiscard]] const Patch& mean(MeanChannel channel) override { return slot(channel).value().back(); }
    [[nodiscard]] Later<std::vector<float>> gather(MeanChannel channel, std::span<const Place> cells) override;
    bool draw(Display /*display*/, float /*floor*/, const FieldPicture& /*picture*/) override { return false; }
    [[nodiscard]] MeanPlanes save(MeanChannel channel) override { return slot(channel).value(); }
    void restore(MeanChannel channel, MeanPlanes planes) override { slot(channel) = std::move(planes); }

private:
    std::optional<MeanPlanes>& slot(MeanChannel channel) { return channels_.at(static_cast<std::size_t>(channel)); }

    Rect rect_;
    std::array<std::optional<MeanPlanes>, 3> channels_;
};

}  // namespace wavetank
