#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/solver.hpp"
#include "solvers/gl/dispatch.hpp"

namespace wavetank {

/// The kicks and holds of a batch, as shaders/sim/settle.comp reads them. Each step has two lists, one inside the grid
/// and one on its rim, in which no cell comes twice. The cells that probes read come before them all.
class TouchList {
public:
    void load(const Drive& drive, const Grid& grid, std::span<const std::uint32_t> watched);

    [[nodiscard]] const gl::Buffer& buffer() const { return buffer_; }
    [[nodiscard]] int steps() const { return static_cast<int>(lists_.size()); }
    /// The first and the count of each of a step's lists.
    [[nodiscard]] glm::ivec4 lists(int step) const { return lists_[step]; }

private:
    /// A Hold, or else a Kick.
    struct Touch {
        std::uint32_t cell = 0;
        std::uint32_t holds = 0;
        float carry = 0;
        float value = 0;
    };

    void add_step(std::span<const Kick> kicks, std::span<const Hold> holds, const Grid& grid);

    std::vector<Touch> touches_;
    std::vector<Touch> rim_;  ///< of the step that is being added
    std::vector<glm::ivec4> lists_;
    gl::Buffer buffer_{"sources"};
};

}  // namespace wavetank
