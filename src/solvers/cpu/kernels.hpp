#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/solver.hpp"
#include "solvers/cpu/pml_memory.hpp"

// The SIMD code, compiled for several instruction sets, of which the best is chosen at run time.
namespace wavetank {

/// The most steps that one sweep through memory takes.
inline constexpr int deepest_sweep = 32;

/// A Filter in the form with the fewest operations: q becomes direct·q + delayed·ψ, and ψ becomes decay·ψ + feed·q.
struct Recurrence {
    Lanes direct;
    Lanes delayed;
    Lanes decay;
    Lanes feed;
};

/// A Stretch in that form: the low faces, the high faces and the centres.
using Recurrences = std::array<Recurrence, 3>;

/// Neighbouring tiles in a row that one kernel steps in one go.
struct Span {
    /// `graded` is a medium without loss. From there on, coefficients differ from cell to cell.
    enum class Kind : std::uint8_t { calm, damped, graded, medium, walls };

    int x0 = 0;
    int x1 = 0;
    Kind kind = Kind::calm;
    float push = 0;  ///< (1 − loss/2)·stiffness, where they are uniform
    float loss = 0;
    const Tile* tiles = nullptr;
    const Recurrences* stretch_x = nullptr;  ///< only for a span of one tile
    const Recurrences* stretch_y = nullptr;
    const BedRow* bed = nullptr;  ///< in water: the one row of a calm or damped span, or else the first
    PmlMemory::Rows psi_x;
    PmlMemory::Rows psi_y;

    [[nodiscard]] bool in_layer() const { return stretch_x != nullptr || stretch_y != nullptr; }
};

/// Everything that one sweep reads and writes.
struct Sweep {
    Grid grid;
    std::span<const std::vector<Span>> spans;  ///< for each row of tiles; walls have none
    float* current = nullptr;                  ///< u at the start of the sweep
    float* past = nullptr;
    float* squares = nullptr;  ///< the sums of u², or null if no mean is being taken
    const Drive* drive = nullptr;
    int first_step = 0;  ///< the index in `drive` of the sweep's first step
    int steps = 0;
    std::span<const std::uint32_t> watched;
    float* samples = nullptr;  ///< where the watched cells' values go, from the drive's first step on
    /// 2 for water with a surface pass, which goes a row ahead of its step, as a step does of the next.
    int passes = 1;
    float* scratch = nullptr;  ///< what that pass writes: P₀, and a level further on the drag

    [[nodiscard]] int stages() const { return steps * passes; }
};

/// Stage t of a sweep covers the rows from low + t·low_slope up to high + t·high_slope.
struct Wedge {
    int low = 0;
    int high = 0;
    int low_slope = 0;
    int high_slope = 0;
};

/// Temporal blocking: takes a wedge through all the steps of a sweep in one pass, each step a row behind the last.
void sweep_wedge(const Sweep& sweep, Wedge wedge);

/// Sets the ghost cells that mirror row y.
void fill_ghosts(const Grid& grid, float* plane, int y);

/// The totals over one row of tiles, of the wave times `gain`.
Totals total_tile_row(const Problem& problem, const float* current, const float* past, int row, float level,
                      float gain);

/// As sweep_wedge(), for water.
void sweep_water_wedge(const Sweep& sweep, const Problem& problem, Wedge wedge);

/// Sets row y of P₀ and its ghost cells, without the PML's filters. `spans` are that row's.
void find_surface_pressure(const Problem& problem, std::span<const Span> spans, const float* surface, float* pressure,
                           int y);

struct WaterPlanes {
    const float* current;
    const float* past;
    const float* current_pressure;  ///< P₀
    const float* past_pressure;
};

/// As total_tile_row(), for water.
Totals total_water_row(const Problem& problem, const WaterPlanes& planes, int row, float level, float gain);

/// The instruction set in use, such as "AVX2".
std::string_view simd_target();

}  // namespace wavetank
