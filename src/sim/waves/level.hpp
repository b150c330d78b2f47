#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/solver.hpp"
#include "sim/sources/forcing.hpp"
#include "sim/waves/basins.hpp"

namespace wavetank {

/// Keeps changes from setting a basin's level adrift. The step conserves each basin's momentum, so whatever a moved
/// wall or source adds to it would raise the level for ever. It is taken out again as a velocity that is the same all
/// over the basin, which makes no wave.
class LevelKeeper {
public:
    /// What the keeper looks at.
    struct Context {
        Solver& solver;
        const Problem& problem;
        const Forcing& forcing;
        std::int64_t step;
    };

    /// Where a basin's level belongs.
    struct Rest {
        std::optional<double> level;  ///< in a damped basin, where it will end up. Nothing if a source may shift it.
        double drift = 0;             ///< in each step
        double decay = 0;             ///< of the drift, in each step
    };

    /// `launched` says that the scene starts with a velocity, and so may be meant to drift.
    explicit LevelKeeper(bool launched) : launched_(launched) {}

    /// Call before a change, to note where each level stands. One that acts slowly can wait for `patience` steps.
    void expect_change(const Context& context, int patience = 0);
    /// Whether expect_change() has no need to look at the wave.
    [[nodiscard]] bool has_record() const { return record_.has_value(); }
    /// Each restore() reads the whole field, so changes in quick succession share one.
    [[nodiscard]] bool due(std::int64_t step) const { return step >= due_at_; }
    /// Undoes what the changes have done to the levels. Call expect_change() first.
    void restore(const Context& context);
    /// For something that is meant to change a level.
    void forget_levels();

private:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    struct Record {
        Basins basins;
        std::vector<Rest> rests;
        Grid grid;
        double courant = 0;
        std::int64_t step = 0;
    };

    /// For each of the new basins, what it takes over from the old ones that it overlaps.
    struct Legacy {
        std::optional<double> level;  ///< nothing after a merger or a split
        double drift = 0;
    };
    [[nodiscard]] std::vector<Legacy> legacies(const Basins& basins, const Context& context) const;

    bool launched_;
    std::optional<Record> record_;
    std::int64_t due_at_ = never;
    std::int64_t restored_at_ = -never / 2;
};

}  // namespace wavetank
