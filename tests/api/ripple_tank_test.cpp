#include "wavetank/ripple_tank.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <future>
#include <limits>
#include <numbers>
#include <vector>

#include "support/temp_dir.hpp"
#include "wavetank/version.hpp"

namespace wavetank {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// The lowest mode of a box with fixed sides, which swings at (c/2)·√(1/4² + 1/3²) = 5/24 Hz.
constexpr std::string_view box = R"toml(
    tank = { size = [4, 3], resolution = 64, edges = "fixed" }
    initial = { displacement = "sin(pi*x/4) * sin(pi*y/3)" }
    probe = [{ name = "middle", position = [2, 1.5] }, { name = "side", position = [1, 1.5] }]
)toml";
constexpr double box_omega = 2 * std::numbers::pi * 5 / 24;

auto refuses(const char* part) {
    return ThrowsMessage<InputError>(HasSubstr(part));
}

TEST(RippleTank, CanBeTurnedIntoWaterAndPoked) {
    RippleTank tank = RippleTank::parse("tank = { size = [0.5, 0.5], resolution = 125 }");
    tank.set("tank.wave", "water");
    tank.set("tank.depth", 0.02);
    tank.poke(0.25, 0.25, 0.01, 0.001);
    EXPECT_NEAR(tank.sample(0.25, 0.25), 0.001, 1e-5);
    EXPECT_LT(tank.sample(0.27, 0.25), 0);
    EXPECT_THAT([&] { tank.set("tank.speed", 2); }, refuses("depth"));
}

TEST(RippleTank, ProbesAndSamplesFollowABoxMode) {
    RippleTank tank = RippleTank::parse(box);
    EXPECT_THAT(tank.probe_names(), ElementsAre("middle", "side"));
    const double energy = tank.energy();
    tank.step(50);
    EXPECT_EQ(tank.steps(), 50);
    EXPECT_DOUBLE_EQ(tank.time(), 50 * tank.dt());
    EXPECT_NEAR(tank.probe("middle"), std::cos(box_omega * tank.time()), 2e-3);
    EXPECT_NEAR(tank.probe("side"), std::cos(box_omega * tank.time()) / std::numbers::sqrt2, 2e-3);
    EXPECT_EQ(tank.sample(1, 1.5), tank.probe("side"));
    EXPECT_NEAR(tank.energy() / energy, 1, 1e-4);
}

TEST(RippleTank, FieldStartsAtTheBottomLeftAndLeavesOutTheAbsorbingLayer) {
    const auto field = RippleTank::parse(box, {"initial.displacement=x + 10*y", "tank.edges=absorbing"}).field();
    ASSERT_EQ(field.values.size(), 64U * 48);
    EXPECT_EQ(field.width, 64);
    EXPECT_EQ(field.height, 48);
    EXPECT_NEAR(field(5, 40), (5.5 + 10 * 40.5) * field.cell, 1e-5);
}

TEST(RippleTank, IntensityIsHalfTheSquareOfASwing) {
    RippleTank tank = RippleTank::parse(box);
    tank.step(7);
    tank.start_average();
    tank.run_until(tank.time() + 48);
    EXPECT_NEAR(tank.intensity()(32, 24), 0.5, 3e-3);
}

TEST(RippleTank, PokeIsTheScenesPoke) {
    RippleTank called = RippleTank::parse(box);
    RippleTank written =
        RippleTank::parse(std::string(box) + "poke = [{ position = [1, 2], radius = 0.3, amplitude = -2, time = 1 }]");
    called.run_until(1);
    const double before = called.sample(1, 2);
    called.poke(1, 2, 0.3, -2);
    EXPECT_NEAR(called.sample(1, 2) - before, -2, 0.05);
    called.run_until(2);
    written.run_until(2);
    EXPECT_EQ(called.field().values, written.field().values);
}

TEST(RippleTank, SettingsChangeWhileItRuns) {
    RippleTank tank = RippleTank::parse(box);
    tank.set("tank.speed", 2);
    tank.set("probe.side.position", "[2, 1.5]");
    tank.run_until(1);
    EXPECT_NEAR(tank.probe("side"), std::cos(2 * box_omega * tank.time()), 2e-3);
}

TEST(RippleTank, WrongCallsAreRefusedAndChangeNothing) {
    EXPECT_THAT([] { (void)RippleTank::load("duble-slit"); }, refuses("double-slit"));
    EXPECT_THAT([] { (void)RippleTank::parse("[tank]\nsped = 1"); }, refuses("scene text:2"));
    RippleTank tank = RippleTank::parse(box);
    const std::vector<float> before = tank.field().values;
    EXPECT_THAT([&] { tank.step(-1); }, refuses("0 or more"));
    EXPECT_THAT([&] { tank.run_until(NAN); }, refuses("finite"));
    EXPECT_THAT([&] { tank.poke(5, 1); }, refuses("outside"));
    EXPECT_THAT([&] { tank.poke(NAN, 1); }, refuses("position"));
    EXPECT_THAT([&] { tank.poke(1, 1, 0); }, refuses("radius"));
    EXPECT_THAT([&] { tank.poke(1, 1, 0.2, NAN); }, refuses("amplitude"));
    EXPECT_THAT([&] { tank.set("tank.speed", -1); }, refuses("speed"));
    EXPECT_THAT([&] { tank.set("tank.edges", "soft"); }, refuses("absorbing"));
    EXPECT_THAT([&] { tank.set_threads(0); }, refuses("from 1 to 1024"));
    EXPECT_THAT([&] { (void)tank.sample(1, -1); }, refuses("outside"));
    EXPECT_THAT([&] { (void)tank.probe("midle"); }, refuses("\"middle\""));
    EXPECT_THAT([&] { (void)tank.intensity(); }, refuses("start_average"));
    EXPECT_EQ(tank.field().values, before);
}

TEST(RippleTank, TanksOnThreadsOfTheirOwnDoNotDisturbEachOther) {
    const auto run = [](int threads) {
        RippleTank tank = RippleTank::load("two-sources", {"tank.resolution=128", "initial.displacement=sin(x*y)"});
        tank.step(20);
        tank.set_threads(threads);
        tank.step(200);
        return tank.field().values;
    };
    std::vector<std::future<std::vector<float>>> others;
    for (const int threads : {1, 2, 3}) others.push_back(std::async(std::launch::async, run, threads));
    for (auto& other : others) other.wait();
    const std::vector<float> alone = run(1);
    for (auto& other : others) EXPECT_EQ(other.get(), alone);
}

TEST(RippleTank, APictureIsReadAgainForEachTank) {
    const TempDir folder;
    const auto file = folder.write("s.toml", R"(tank.resolution = 32
        initial.displacement = 1
        object = [{shape = "picture", file = "p.png", center = [5, 5], size = [4, 4]}])");
    for (const bool wall : {true, false}) {
        const std::string command =
            "convert -size 8x8 xc:" + std::string(wall ? "black" : "white") + " '" + (folder / "p.png").string() + "'";
        ASSERT_EQ(std::system(command.c_str()), 0);
        EXPECT_EQ(RippleTank::load(file.string()).sample(5, 5), wall ? 0 : 1);
    }
}

TEST(RippleTank, ArraysStandInForFiles) {
    const std::vector<std::string> settings{"initial.displacement.file=steps", "tank.resolution=16"};
    const RippleTank::Array steps{1, 2, {1, 3}};
    const auto field = RippleTank::parse("", settings, {{"steps", steps}}).field();
    EXPECT_EQ(field(9, 0), 1);
    EXPECT_EQ(field(9, 15), 3);
    EXPECT_THAT([&] { (void)RippleTank::parse("", settings, {{"step", steps}}); }, refuses("unused"));
    EXPECT_THAT([&] { (void)RippleTank::parse("", settings, {{"steps", {2, 2, {1, 3}}}}); }, refuses("has 2 values"));
}

TEST(RippleTank, AnAssignedCopyOutlivesItsOriginal) {
    RippleTank copy = RippleTank::parse("tank.resolution = 8");
    {
        RippleTank original = RippleTank::parse(box);
        original.start_recording();
        original.step(20);
        copy = original;
    }
    copy.step(30);
    const results::Series series = copy.series("middle");
    ASSERT_EQ(series.values.size(), 51U);
    for (std::size_t n = 0; n < series.values.size(); ++n)
        EXPECT_NEAR(series.values[n], std::cos(box_omega * series.times[n]), 2e-3);
}

TEST(RippleTank, AReportOfProgressCanCancel) {
    RippleTank tank = RippleTank::parse(box);
    tank.on_progress([](double) { throw std::out_of_range("enough"); });
    tank.step(1);
    EXPECT_THROW(tank.step(std::numeric_limits<std::int64_t>::max()), std::out_of_range);
    EXPECT_GT(tank.steps(), 1);
}

TEST(RippleTank, ListsItsWarningsAndFindsItsModes) {
    const RippleTank tank = RippleTank::parse(std::string(box) + "source = [{ position = [1, 1], frequency = 4 }]");
    EXPECT_THAT(tank.warnings(), ElementsAre(HasSubstr("resolution")));
    EXPECT_NEAR(2 * std::numbers::pi * tank.modes(1).frequencies.at(0), box_omega, 2e-4);
}

TEST(RippleTank, VersionComesWithTheHeaders) {
    EXPECT_THAT(std::string(version), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST(RippleTank, EveryCallReportsAnOverflow) {
    RippleTank tank = RippleTank::parse(R"toml(
        tank = { resolution = 8, edges = "free" }
        source = [{ position = [5, 5], signal = "formula", formula = "1e6", amplitude = 1e6 }]
        probe = [{ name = "p", position = [2, 2] }]
    )toml");
    tank.start_average();
    const auto overflows = ThrowsMessage<Error>(HasSubstr("grown past"));
    EXPECT_THAT([&] { tank.step(1000); }, overflows);
    EXPECT_THAT([&] { tank.step(1); }, overflows);
    EXPECT_THAT([&] { tank.run_until(0); }, overflows);
    EXPECT_THAT([&] { return tank.field(); }, overflows);
    EXPECT_THAT([&] { return tank.intensity(); }, overflows);
    EXPECT_THAT([&] { return tank.energy(); }, overflows);
    EXPECT_THAT([&] { return tank.sample(1, 1); }, overflows);
    EXPECT_THAT([&] { return tank.probe("p"); }, overflows);
}

TEST(RippleTank, RefusesAnIntensityThatFloatsCannotHold) {
    RippleTank tank = RippleTank::parse(box, {"initial.displacement=\"1e-22 * sin(pi*x/4)\""});
    tank.start_average();
    tank.step(10);
    EXPECT_GT(tank.energy(), 0);
    EXPECT_THAT([&] { return tank.intensity(); }, refuses("too faint"));
}

}  // namespace
}  // namespace wavetank
