#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/grid/problem.hpp"
#include "sim/later.hpp"

namespace wavetank {

class MeanStore;

/// Something added to one cell of u⁺.
struct Kick {
    std::uint32_t cell;  ///< Grid::index(), on the surface or the level under it
    float value;
};

/// A cell whose u⁺ is carry·u + value, whatever the step and the kicks made of it.
struct Hold {
    std::uint32_t cell;
    float carry;
    float value;
};

/// A batch of steps, and what the sources do at the end of each.
struct Drive {
    std::vector<Kick> kicks;               ///< within a step, in order of cell and one for each
    std::vector<std::uint32_t> starts{0};  ///< where each step's kicks start, and where the last ones end
    std::vector<Hold> holds;               ///< in the same order
    std::vector<std::uint32_t> hold_starts{0};

    [[nodiscard]] int steps() const { return static_cast<int>(starts.size()) - 1; }
    [[nodiscard]] std::span<const Kick> of_step(int step) const {
        return std::span(kicks).subspan(starts[step], starts[step + 1] - starts[step]);
    }
    [[nodiscard]] std::span<const Hold> holds_of_step(int step) const {
        return std::span(holds).subspan(hold_starts[step], hold_starts[step + 1] - hold_starts[step]);
    }
    void end_step() {
        starts.push_back(static_cast<std::uint32_t>(kicks.size()));
        hold_starts.push_back(static_cast<std::uint32_t>(holds.size()));
    }
    void clear() {
        kicks.clear();
        starts.resize(1);
        holds.clear();
        hold_starts.resize(1);
    }
};

/// Totals over the cells of the tank that are not wall.
struct Totals {
    // In water the energy has the same terms for each level, with P for u, and is multiplied by Sea::energy_scale.
    double energy = 0;  ///< what the step conserves: ½·Σ d²/stiffness + ½·Σ link·Δu·Δp + ½·Σ pin·u·p
    double peak = 0;    ///< of |u|
    double cells = 0;
    double sum = 0;
    double squares = 0;  ///< of u − level
    double fourths = 0;

    void add(const Totals& other) {
        energy += other.energy;
        peak = std::max(peak, other.peak);
        cells += other.cells;
        sum += other.sum;
        squares += other.squares;
        fourths += other.fourths;
    }
};

/// One of a solver's arrays.
struct Plane {
    enum class Role { current, past, squares };
    Role role = Role::current;
    int level = 0;

    static const Plane current;  ///< u
    static const Plane past;     ///< p, one step earlier
    static const Plane squares;  ///< the sum of u² that is being gathered

    bool operator==(const Plane&) const = default;
    /// The same for a level of water under the surface.
    [[nodiscard]] constexpr Plane at(int number) const { return {role, number}; }
};
inline constexpr Plane Plane::current{Role::current};
inline constexpr Plane Plane::past{Role::past};
inline constexpr Plane Plane::squares{Role::squares};

/// Where a solver draws the tank. One that runs on the GPU fills the texture, and any other the texels.
struct FieldPicture {
    int width = 0;
    int height = 0;
    unsigned texture = 0;       ///< OpenGL's name for an R32F texture of that size
    std::vector<float> texels;  ///< row by row; left empty if the texture has been filled
};

/// Steps a Problem. It starts with every value at 0. A batch gives exactly what its steps would give one by one.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;

    /// Takes new coefficients for a grid of the same shape, and keeps the state.
    virtual void load(std::shared_ptr<const Problem> problem) = 0;
    /// May return before the work is done.
    virtual void advance(const Drive& drive) = 0;
    virtual void finish() = 0;
    /// Whether the work goes on beside the caller, who then does well to collect results later.
    [[nodiscard]] virtual bool on_device() const { return false; }
    [[nodiscard]] virtual Milestone milestone();
    /// Gets one-off preparation out of the way, so that timing the next steps times only them.
    virtual void warm_up() {}

    /// For u and p, `rect` may include the ghost cells that touch the grid's sides.
    [[nodiscard]] virtual Patch read(Plane plane, Rect rect) = 0;
    /// u at some cells.
    [[nodiscard]] virtual Later<std::vector<float>> gather(std::span<const Place> cells);
    virtual void write(Plane plane, const Patch& patch) = 0;
    virtual void add(Plane plane, const Patch& patch) = 0;
    /// Multiplies the whole state.
    virtual void scale(float factor) = 0;
    [[nodiscard]] virtual PmlState pml_state() = 0;
    virtual void set_pml_state(const PmlState& pml) = 0;
    /// A faint wave is rescaled for the sums, which would underflow. If any value is not finite, the energy and the
    /// peak are infinite.
    [[nodiscard]] Totals totals(float level);
    /// The same in one pass, rescaled as suits a wave `like` this. Gives nothing if it has grown too much for that.
    [[nodiscard]] Later<std::optional<Totals>> totals_later(float level, const Totals& like);

    /// Fills a picture that spans the tank with p + blend·(u − p).
    virtual void draw(float blend, FieldPicture& picture) = 0;

    /// From now on, each step first adds u² to Plane::squares, which starts again from 0.
    virtual void gather_squares() = 0;

    /// Room for the running means of these cells on the solver's device, or null if it has none.
    [[nodiscard]] virtual std::unique_ptr<MeanStore> make_mean_store(Rect rect);

    /// From now on, each step first samples u at these cells, which are in order. Samples not yet taken are dropped.
    virtual void watch(std::span<const std::uint32_t> cells) = 0;
    /// The samples of the oldest steps, step by step: all of them if `wait`, else those that are ready.
    [[nodiscard]] virtual std::vector<float> take_samples(bool wait) = 0;

private:
    /// The totals of gain·u and gain·p, summed in float32 within a tile. `level` includes the gain.
    [[nodiscard]] virtual Totals amplified_totals(float level, float gain) = 0;
    [[nodiscard]] virtual Later<Totals> amplified_totals_later(float level, float gain);
};

/// Throws an InputError that says how much memory the grid would need, if it does not fit.
using SolverFactory = std::function<std::unique_ptr<Solver>(const std::shared_ptr<const Problem>&)>;

}  // namespace wavetank
