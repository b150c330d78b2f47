#include <gtest/gtest.h>

#include <array>

#include "render/quality.hpp"

namespace wavetank {
namespace {

class Governor : public testing::Test {
protected:
    [[nodiscard]] std::size_t level(ViewMode mode = ViewMode::mesh) const {
        return &governor.quality(mode) - Quality::levels().data();
    }

    /// Draws frames on a machine that needs `load` budgets for the lowest level. Returns how often the level changed.
    int draw_frames(int frames, double load) {
        constexpr std::array<double, 6> costs{1, 1.4, 2, 6, 12, 24};
        int changes = 0;
        for (int i = 0; i < frames; ++i) {
            const std::size_t before = level();
            governor.record(ViewMode::mesh, 0.02 * load * costs.at(before), 0.02);
            changes += level() == before ? 0 : 1;
        }
        return changes;
    }

    QualityGovernor governor{true};
};

TEST_F(Governor, GuessesLowerWithoutAGpu) {
    EXPECT_LT(governor.quality(ViewMode::mesh).mesh_side, QualityGovernor(false).quality(ViewMode::mesh).mesh_side);
}

TEST_F(Governor, StepsDownQuicklyAndOnlyForThatView) {
    const std::size_t first = level(ViewMode::cubes);
    draw_frames(15, 0.9);
    EXPECT_EQ(level(), 0);
    EXPECT_EQ(level(ViewMode::cubes), first);
}

TEST_F(Governor, StepsUpSlowlyToTheBest) {
    EXPECT_EQ(draw_frames(50, 0.01), 0);
    draw_frames(500, 0.01);
    EXPECT_EQ(governor.quality(ViewMode::mesh), Quality::best());
}

TEST_F(Governor, IgnoresHiccups) {
    for (int i = 0; i < 50; ++i) EXPECT_EQ(draw_frames(2, 50) + draw_frames(9, 0.4), 0);
}

TEST_F(Governor, TriesALevelThatIsTooDearOnlyOnce) {
    EXPECT_EQ(draw_frames(100'000, 0.2), 2);
    EXPECT_EQ(level(), 2);
    draw_frames(1000, 0.1);  // as when the window shrinks
    EXPECT_EQ(level(), 3);
}

TEST_F(Governor, SettlesAtAnySteadyLoad) {
    for (int step = 0; step < 60; ++step) {
        const double load = 0.01 * std::pow(1.1, step);
        governor = QualityGovernor(true);
        draw_frames(2000, load);
        EXPECT_EQ(draw_frames(20'000, load), 0) << load;
    }
}

TEST_F(Governor, ABusySpellDoesNotSlowTheWayBack) {
    draw_frames(100, 3);
    ASSERT_EQ(level(), 0);
    draw_frames(150, 0.3);
    EXPECT_EQ(level(), 2);
}

TEST_F(Governor, RecoversFromABusySpell) {
    draw_frames(100, 3);
    ASSERT_EQ(level(), 0);
    draw_frames(1000, 0.3);
    EXPECT_EQ(level(), 2);
}

}  // namespace
}  // namespace wavetank
