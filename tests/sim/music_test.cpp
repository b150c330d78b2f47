// Sources and rain that follow music.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <numeric>
#include <random>

#include "io/wav.hpp"
#include "scene/toml/load.hpp"
#include "sim/music/live_sound.hpp"
#include "sim/music/song_reader.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

constexpr int test_song_rate = 22'050;

std::vector<float> sound_of(double seconds, const std::function<double(double)>& sound) {
    std::vector<float> samples(std::lround(seconds * test_song_rate));
    for (std::size_t n = 0; n < samples.size(); ++n)
        samples[n] = static_cast<float>(sound(static_cast<double>(n) / test_song_rate));
    return samples;
}

std::shared_ptr<const Song> song_of(double seconds, const std::function<double(double)>& sound) {
    return std::make_shared<const Song>(wav_bytes(sound_of(seconds, sound), test_song_rate), "test");
}

double pitched(double frequency, double time) {
    return std::sin(2 * pi * frequency * time);
}

/// A kick every 0.48 s from 0.2 s, under a bass line in half beats, chords and hi-hats. From 4 s to 8 s all is 20 dB
/// down.
std::function<double(double)> dance_band() {
    return [noise = std::minstd_rand(), last = 0.0](double time) mutable {
        const double beat = std::fmod(time + 0.28, 0.48);
        const double half = std::fmod(beat, 0.24);
        const double root = std::array{55.0, 55.0, 65.4, 49.0, 73.4}.at(static_cast<int>((time + 0.28) / 0.24) % 5);
        const double kick =
            time < 0.2 ? 0 : pitched(1, 50 * beat + 3 - 3 * std::exp(-30 * beat)) * std::exp(-12 * beat);
        const double bass =
            (pitched(root, half) + 0.4 * pitched(2 * root, half)) * std::min({half / 0.01, (0.24 - half) / 0.02, 1.0});
        const double key = std::fmod(time, 3.4) < 1.7 ? 220 : 196;
        const double chord = pitched(key, time) + pitched(1.26 * key, time) + pitched(1.5 * key, time);
        const double white = static_cast<double>(noise()) / std::minstd_rand::max();
        const double hat = (white - std::exchange(last, white)) * std::exp(-50 * std::fmod(beat + 0.24, 0.48));
        const double volume =
            std::min(time / 0.08, 1.0) * std::pow(0.1, std::clamp((2.1 - std::abs(time - 5.85)) / 0.2, 0.0, 1.0));
        return (0.4 * kick + 0.17 * bass + 0.07 * chord + 0.1 * hat) * volume;
    };
}

std::vector<double> beat_times(const Song& song, Vec2 band) {
    std::vector<double> times;
    for (int n = 0; n < 1000 * song.duration(); ++n) {
        if (song.beat(band, n / 1000.0, (n + 1) / 1000.0) > 0) times.push_back(n / 1000.0);
    }
    return times;
}

std::vector<double> evenly(double first, double gap, int count) {
    std::vector<double> times(count);
    for (int n = 0; n < count; ++n) times[n] = first + n * gap;
    return times;
}

TEST(Songs, TheBeatsAreTheKicksEvenInAQuietPassage) {
    const auto song = song_of(12, dance_band());
    for (const Vec2 band : {Vec2{40, 200}, audible_band})
        EXPECT_THAT(beat_times(*song, band), testing::Pointwise(testing::DoubleNear(0.021), evenly(0.2, 0.48, 25)));
    EXPECT_THAT(beat_times(*song, {5000, 11'000}),
                testing::Pointwise(testing::DoubleNear(0.021), evenly(0.44, 0.48, 25)));
    EXPECT_NEAR(song->beat({40, 200}, 5.5, 6.5) / song->beat({40, 200}, 1.5, 2.5), std::sqrt(0.1), 0.03);
}

TEST(Songs, SteadySoundsHaveNoBeats) {
    const std::vector<std::function<double(double)>> sounds{
        [](double /*time*/) { return 0.3; },
        [](double time) { return 0.5 * pitched(47, time); },
        [](double time) { return time > 1 && time < 2.5 ? 0.5 * pitched(440, time) : 0; },
        [](double time) { return 0.5 * pitched(time < 1.503 ? 110 : 165, time); },
        [](double time) { return 0.2 * (pitched(98, time) + pitched(123.5, time) + pitched(147, time)); },
        [](double time) { return 0.5 * pitched(1, 660 * time + pitched(6, time)); }};
    for (std::size_t n = 1; n < sounds.size(); ++n) {
        const auto song = song_of(3, sounds[n]);
        EXPECT_THAT(beat_times(*song, audible_band), testing::IsEmpty()) << n;
    }
    EXPECT_LT(song_of(3, sounds[0])->loudness(audible_band, 1.5), 1e-3);
}

TEST(Songs, LoudnessIsTheAmplitudeInTheBand) {
    const auto song = song_of(3, [](double time) {
        return time < 2 ? (time < 1 ? 0.8 : 0.2) * pitched(100, time) : 0.4 * pitched(2000, time);
    });
    EXPECT_NEAR(song->loudness(audible_band, 0.5), 1, 0.01);
    EXPECT_NEAR(song->loudness(audible_band, 1.5), 0.25, 0.005);
    EXPECT_NEAR(song->loudness(audible_band, 2.5), 0.5, 0.005);
    EXPECT_LT(song->loudness({40, 200}, 2.5), 1e-3);
    EXPECT_LT(song->loudness({1000, 4000}, 0.5), 1e-3);
    EXPECT_NEAR(song->loudness({1000, 4000}, 2.5), 1, 0.01);
    EXPECT_LT(song->loudness({8000, 11'000}, 0.5), 0.01);
    EXPECT_EQ(song->loudness(audible_band, 3.01), 0);
}

TEST(Songs, AReaderSkipsRepeatsAndChangesTheRate) {
    const auto song = song_of(0.5, [](double time) { return 0.5 * pitched(102, time); });
    for (const int rate : {test_song_rate, 48'000}) {
        SongReader reader(song, {.skip = 0.2, .repeat = true}, rate);
        std::vector<float> stereo(std::size_t{2} * rate);
        reader.fill(-100, stereo);
        double worst = 0;
        for (int n = 0; n < rate; ++n) {
            const double expected = n < 100 ? 0 : 0.5 * pitched(102, 0.2 + (n - 100.0) / rate);
            worst = std::max(worst, std::abs(stereo[2 * n + 1] - expected));
        }
        EXPECT_LT(worst, 1e-4);
    }
}

TEST(Songs, LiveSoundFindsEachKickOnceAndSoon) {
    const std::vector<float> samples = sound_of(4, dance_band());
    const std::array bands{Vec2{40, 200}};
    LiveSound sound(test_song_rate);
    std::vector<double> times;
    constexpr std::size_t piece = test_song_rate / 50;
    for (std::size_t end = piece; end <= samples.size(); end += piece) {
        sound.add(std::span(samples).subspan(end - piece, piece));
        const double time = static_cast<double>(end) / test_song_rate;
        if (sound.take(bands, time)->beat(bands[0], time, time + 0.01) > 0 && time > 0.2) times.push_back(time);
    }
    EXPECT_THAT(times, testing::Pointwise(testing::DoubleNear(0.03), evenly(0.26, 0.48, 8)));
}

/// Clicks at 0.25 s and every 0.5 s after, for ever.
Scene clicking_tank(std::string_view rest) {
    return parse_scene(fmt::format(R"toml(
        tank = {{size = [4, 3], resolution = 40}}
        music = {{formula = "0.8*sin(600*t)*exp(-30*mod(t + 0.25, 0.5))", duration = 1, repeat = true}}
        {})toml",
                                   rest));
}

using Following = SolverTest;
ON_EACH_SOLVER(Following);

TEST_P(Following, ABurstStartsAtEachBeatOfTheVideosClock) {
    Simulation simulation(clicking_tank(R"toml(
        view = {time_scale = 8}
        source = [{position = [2.05, 1.55], frequency = 2, follow = "beats", imposed = true}]
        change = [{time = 8, key = "view.time_scale", value = 4}])toml"),
                          solvers());
    std::vector<double> starts;
    for (double last = -infinity; simulation.time() < 12; simulation.advance(1)) {
        if (std::abs(simulation.sample({2.05, 1.55})) < 1e-3) continue;
        if (simulation.time() - std::exchange(last, simulation.time()) > 0.5) starts.push_back(simulation.time());
    }
    EXPECT_THAT(starts, testing::Pointwise(testing::DoubleNear(0.2), {2.0, 6.0, 9.0, 11.0}));
}

/// The times at which its energy changes, in the first 8 s.
std::vector<double> jolts_of(Simulation& simulation) {
    std::vector<double> times;
    for (double energy = 0; simulation.time() < 8; simulation.advance(1)) {
        const double before = std::exchange(energy, simulation.read().energy);
        if (std::abs(energy - before) > 1e-4 * energy) times.push_back(simulation.time());
    }
    return times;
}

TEST(FollowingRain, FallsOnlyOnTheBeats) {
    Simulation simulation(clicking_tank("view = {time_scale = 4}\nrain = {rate = 0.1, radius = 0.3, follow = 'beats'}"),
                          solvers_named("cpu"));
    EXPECT_THAT(jolts_of(simulation), testing::Pointwise(testing::DoubleNear(0.1), {1.0, 3.0, 5.0, 7.0}));
}

TEST(FollowingStamps, ArePressedOnTheBeats) {
    Simulation simulation(clicking_tank(R"toml(
        view = {time_scale = 4}
        source = [{shape = "text", text = "O", position = [2, 1.5], height = 2, stamp = true, follow = "beats"}])toml"),
                          solvers_named("cpu"));
    EXPECT_THAT(jolts_of(simulation), testing::Pointwise(testing::DoubleNear(0.1), {1.0, 3.0, 5.0, 7.0}));
}

TEST(Stamps, AGlideOfTheStartPressesOnlyAtItsGoal) {
    Simulation simulation(clicking_tank(R"toml(
        source = [{shape = "text", text = "O", position = [2, 1.5], height = 2, stamp = true, start = 0.3}]
        change = [{time = 1, key = "source.1.start", value = 5, over = 3}])toml"),
                          solvers_named("cpu"));
    EXPECT_THAT(jolts_of(simulation), testing::Pointwise(testing::DoubleNear(0.1), {0.3, 5.0}));
}

TEST(Stamps, AndOutlinesWrapRoundPeriodicEdges) {
    for (const bool stamp : {true, false}) {
        const auto energy_at = [&](std::string_view position) {
            Simulation simulation(parse_scene(fmt::format(R"toml(
                tank = {{size = [4, 3], resolution = 40, edges = "periodic"}}
                source = [{{shape = "text", text = "O", position = {}, height = 2, stamp = {}}}])toml",
                                                          position, stamp)),
                                  solvers_named("cpu"));
            simulation.advance(30);
            return simulation.read().energy;
        };
        EXPECT_NEAR(energy_at("[0.1, 2.9]") / energy_at("[2, 1.5]"), 1, 0.01) << stamp;
    }
}

TEST(Songs, AFollowerThatGetsNothingIsToldWhy) {
    Scene scene = clicking_tank("source = [{position = [1, 1], follow = 'beats'}]");
    EXPECT_EQ(find_missing_music(scene), std::nullopt);
    scene.music.formula = "0*t";
    EXPECT_THAT(find_missing_music(scene), testing::Optional(testing::HasSubstr("silent")));
}

// The beat has the sources' own frequency, which would pump the tank up if each cycle's crest were louder than its
// trough.
TEST_P(Following, AClosedTankKeepsItsLevel) {
    for (const std::string_view source :
         {"position = [1.3, 1.1], follow = 'loudness'", "position = [1.3, 1.1], follow = 'beats'",
          "position = [1.3, 1.1], follow = 'beats', signal = 'pulse', duration = 0.2",
          "shape = 'line', from = [1, 1], to = [2, 2], follow = 'loudness'"}) {
        Simulation simulation(clicking_tank(fmt::format("source = [{{{}, frequency = 2}}]", source)), solvers());
        simulation.advance(GetParam() == "cpu" ? 5000 : 500);
        const double early = simulation.read().level;
        simulation.set("source.1.amplitude", Value::of(0.0));
        simulation.advance(200);
        const std::vector<float> field = tank_values(simulation);
        const double peak = simulation.read().peak;
        EXPECT_GT(peak, 0.02) << source;
        EXPECT_LT(std::abs(early), 0.2 * peak) << source;
        EXPECT_LT(std::abs(std::accumulate(field.begin(), field.end(), 0.0)) / static_cast<double>(field.size()),
                  0.02 * peak)
            << source;
    }
}

TEST_P(Following, GoesOnFromAStateBitForBit) {
    Simulation simulation(clicking_tank(R"toml(
        rain = {rate = 3, radius = 0.2, follow = "loudness"}
        source = [{position = [1, 1], follow = "beats", band = [40, 200]},
                  {shape = "line", from = [3, 0], to = [3, 3], follow = "loudness"}]
        change = [{time = 1, key = "view.time_scale", value = 2.5, over = 4}])toml"),
                          solvers());
    simulation.advance(50);
    const State saved = simulation.state();
    simulation.advance(90);
    Simulation twin(saved, solvers());
    for (int batch = 0; batch < 30; ++batch) twin.advance(3);
    EXPECT_EQ(mismatch(state_of(twin), state_of(simulation)), 0);
}

}  // namespace
}  // namespace wavetank
