// Imported scenes against a plain model of the Ripple Tank's update rule, whose grids are painted here cell by cell.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "scene/import/falstad.hpp"
#include "sim/simulation.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

constexpr int visible_cells = 128;
using CellValue = std::function<double(int x, int y)>;

class RippleModel {
public:
    /// `medium` is the speed squared, and 0 in a wall.
    RippleModel(const CellValue& medium, bool free_walls) : free_walls_(free_walls) {
        for_each_cell(all_.grown(-1), [&](int x, int y) { medium_.at(x, y) = static_cast<float>(medium(x, y)); });
        for_each_cell(all_, [&](int x, int y) {
            const int depth = std::max({0, -x, -y, x + 1 - visible_cells, y + 1 - visible_cells});
            kept_.at(x, y) = 1 - 0.081F * static_cast<float>(depth) / border;
        });
    }

    void step() {
        const int pitch = all_.width();
        const int count = pitch * pitch;
        const float* s = medium_.values.data();
        const float* kept = kept_.values.data();
        float* u = u_.values.data();
        float* v = v_.values.data();
        for (int n = 0; n < count; ++n) {
            if (s[n] == 0) continue;
            const auto pull = [&](int other) { return free_walls_ && s[other] == 0 ? 0 : u[other] - u[n]; };
            v[n] = kept[n] * v[n] + 0.375F * s[n] * (pull(n - 1) + pull(n + 1) + pull(n - pitch) + pull(n + pitch));
        }
        for (int n = 0; n < count; ++n) u[n] += v[n];
    }
    void set(int x, int y, double value) {
        u_.at(x, y) = static_cast<float>(value);
        v_.at(x, y) = 0;
    }
    [[nodiscard]] double at(int x, int y) const { return u_.at(x, y); }

    static constexpr int border = 40;

private:
    Rect all_ = Rect{0, 0, visible_cells, visible_cells}.grown(border);
    Patch medium_{all_};
    Patch kept_{all_};
    Patch u_{all_};
    Patch v_{all_};
    bool free_walls_;
};

/// The same cells of both, step by step.
struct TwoTanks {
    TwoTanks(const std::string& text, RippleModel original)
        : model(std::move(original)), simulation(import_falstad(text, "test").scene, cpu_solver_factory(1)) {}

    void step() {
        model.step();
        simulation.advance(1);
    }
    double imported(int x, int y) {
        const int i = pml_cells + x;
        const int j = pml_cells + visible_cells - 1 - y;
        return simulation.field({i, j, i + 1, j + 1}).values[0];
    }

    using Row = std::vector<std::complex<double>>;
    /// The settled wave along each of `rows`: the model's, then the import's. `drive` gets the source's phase.
    std::array<Row, 2> settled(double omega, const std::vector<int>& rows, const std::function<void(double)>& drive) {
        constexpr int warm = 420;
        constexpr int counted = 120;
        std::array<Row, 2> result{Row(rows.size() * visible_cells), Row(rows.size() * visible_cells)};
        for (int n = 1; n <= warm + counted; ++n) {
            step();
            drive(omega * n / 4);
            const auto weight = std::polar(2 * (1 - std::cos(2 * pi * (n - warm) / counted)) / counted, -omega * n / 4);
            for (std::size_t cell = 0; n > warm && cell < result[0].size(); ++cell) {
                const int x = static_cast<int>(cell) % visible_cells;
                result[0][cell] += weight * model.at(x, rows[cell / visible_cells]);
                result[1][cell] += weight * imported(x, rows[cell / visible_cells]);
            }
        }
        return result;
    }

    RippleModel model;
    Simulation simulation;
};

TEST(FalstadWaves, TwoSlitsPutTheirFringesInTheSamePlaces) {
    const auto barrier = [](int x, int y) {
        const bool open = (x > 43 && x < 50) || (x > 78 && x < 85);
        return std::abs(y - 20) <= 1 && !open ? 0 : 1;
    };
    TwoTanks tanks("$ 3 128 40 0 1 600 1e-8\ns 0 64 6 0 1.2 0 10 100\n203 0 -40 20 168 20 2 6 29", {barrier, false});
    const auto rows = tanks.settled(1.2, {100}, [&](double phase) { tanks.model.set(64, 6, std::cos(phase)); });
    std::array<std::vector<double>, 2> dark;
    for (std::size_t tank = 0; tank < 2; ++tank) {
        for (int x = 4; x < visible_cells - 4; ++x) {
            const double left = std::norm(rows[tank][x - 1]) - std::norm(rows[tank][x]);
            const double right = std::norm(rows[tank][x + 1]) - std::norm(rows[tank][x]);
            if (left > 0 && right > 0) dark[tank].push_back(x + (left - right) / (2 * (left + right)));
        }
    }
    ASSERT_EQ(dark[0].size(), 4);
    ASSERT_EQ(dark[1].size(), 4);
    for (std::size_t n = 0; n < 4; ++n) EXPECT_NEAR(dark[1][n], dark[0][n], 0.5);
    EXPECT_LT(std::abs(rows[1][64] / rows[0][64] - 1.0), 0.1);
}

TEST(FalstadWaves, ASlantedWallForSoundFillsWholeCells) {
    const Simulation simulation(import_falstad("$ 3 128 40 0 0 600 0.01\nw 0 20 30 100 77", "test").scene,
                                cpu_solver_factory(1));
    std::set<float> weights;
    for_each_cell(simulation.problem().grid.tank(), [&](int i, int j) {
        for (const float link : simulation.problem().cell(i, j).links) weights.insert(link);
    });
    EXPECT_EQ(weights, (std::set<float>{0, 1}));
}

TEST(FalstadWaves, AModeHasTheSameFrequency) {
    for (const bool sound : {false, true}) {
        const auto room = [](int x, int y) { return x > 11 && x < 49 && y > 21 && y < 47 ? 1 : 0; };
        TwoTanks tanks(
            std::string("$ 3 128 40 0 ") + (sound ? "0" : "4") + " 600 0.01\nM 0 10 20 50 48 0 2 1 false true",
            {room, sound});
        const auto wave = [&](double turn) { return sound ? std::cos(turn) : std::sin(turn); };
        for_each_cell({12, 22, 49, 47}, [&](int x, int y) {
            tanks.model.set(x, y, wave(2 * pi * (x - 11) / 38) * wave(pi * (y - 21) / 26));
        });
        std::array<std::vector<double>, 2> crossings;
        std::array last{tanks.model.at(16, 27), tanks.imported(16, 27)};
        EXPECT_NEAR(last[1], last[0], 0.05);
        for (int n = 0; n < 330; ++n) {
            tanks.step();
            const std::array now{tanks.model.at(16, 27), tanks.imported(16, 27)};
            for (std::size_t tank = 0; tank < 2; ++tank) {
                if (now[tank] * last[tank] < 0) crossings[tank].push_back(n + last[tank] / (last[tank] - now[tank]));
            }
            last = now;
        }
        EXPECT_NEAR((crossings[1].at(10) - crossings[1].at(0)) / (crossings[0].at(10) - crossings[0].at(0)), 1, 0.003);
    }
}

TEST(FalstadWaves, ABeamIsRefractedThroughTheSameAngle) {
    TwoTanks tanks("$ 3 128 40 0 1 600 1e-8\nm 0 -40 70 167 167 0 0.49\nS 0 2 52 52 2 0 1 0 10 100",
                   {[](int /*x*/, int y) { return y >= 70 ? 0.49 : 1; }, false});
    const auto rows = tanks.settled(1, {80, 81, 88, 89}, [&](double phase) {
        for (int n = 2; n <= 52; ++n) tanks.model.set(n, 54 - n, std::cos(phase));
    });
    std::array<Vec2, 2> slopes;
    for (std::size_t tank = 0; tank < 2; ++tank) {
        std::complex<double> across;
        std::complex<double> down;
        for (const int first : {0, 2 * visible_cells}) {
            for (int x = first + 40; x < first + 120; ++x) {
                across += rows[tank][x] * std::conj(rows[tank][x + 1]);
                down += rows[tank][x] * std::conj(rows[tank][x + visible_cells]);
            }
        }
        slopes[tank] = {std::arg(across), std::arg(down)};
    }
    const auto angle = [](Vec2 slope) { return std::atan2(slope.x, slope.y); };
    EXPECT_NEAR(angle(slopes[1]), angle(slopes[0]), radians(0.3));
    EXPECT_NEAR(length(slopes[1]) / length(slopes[0]), 1, 0.005);
    EXPECT_NEAR(angle(slopes[1]), std::asin(0.7 * std::sin(pi / 4)), radians(2));
}

}  // namespace
}  // namespace wavetank
