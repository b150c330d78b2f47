// A song or a microphone in the window.
#include <gmock/gmock.h>

#include "gui/sound/needle.hpp"
#include "gui/window/driver.hpp"
#include "io/files.hpp"
#include "io/wav.hpp"

namespace wavetank {
namespace {

constexpr int ramp_song_rate = 8000;

/// Four seconds, whose value is a quarter of the time.
std::string ramp_song() {
    std::vector<float> samples(std::size_t{4} * ramp_song_rate);
    for (std::size_t n = 0; n < samples.size(); ++n) samples[n] = static_cast<float>(n) / (4 * ramp_song_rate);
    return wav_bytes(samples, ramp_song_rate);
}

Scene tank_without_music() {
    return {.tank = {.resolution = 48}, .view = {.mode = ViewMode::flat}};
}

void drop_on(Driver& driver, const std::string& file) {
    const char* name = file.c_str();
    const GLFWdropfun drop = glfwSetDropCallback(driver.window.handle(), nullptr);
    glfwSetDropCallback(driver.window.handle(), drop);
    drop(driver.window.handle(), 1, &name);
    driver.frames(2);
}

TEST(Needles, KeepToThePictureThroughPausesJumpsAndSlowFrames) {
    Needle needle(std::make_shared<const Song>(ramp_song(), "ramp"), {});
    double played = 0;
    // Returns where the song is at the end of the last frame.
    const auto frames = [&](int count, double pace, bool paused = false) {
        std::vector<float> sound(2 * ramp_song_rate / 20);
        for (int n = 0; n < count; ++n) {
            needle.follow(played += pace / 20, 0.05, paused);
            needle.fill(sound);
        }
        return 4.0 * sound.back();
    };
    EXPECT_NEAR(frames(20, 1), 1.05, 0.001);
    EXPECT_EQ(frames(2, 0, true), 0);
    EXPECT_NEAR(frames(2, 1), 1.15, 0.001);
    played = 0.2;
    EXPECT_NEAR(frames(4, 1), 0.45, 0.001);
    EXPECT_NEAR(frames(50, 0.8), 2.45, 0.1);
    EXPECT_EQ(frames(20, 0.25), 0);
    EXPECT_TRUE(needle.held_back());
}

TEST(Jukebox, ADroppedSongFillsAnEmptyTankAndIsHeard) {
    Driver driver(tank_without_music());
    const std::filesystem::path raw = driver.folder / "speakers.raw";
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", raw.c_str(), 1);
    drop_on(driver, driver.folder.write("bad.mp3", "no song").string());
    ASSERT_EQ(driver.toasts().size(), 1);
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("bad.mp3"));
    EXPECT_TRUE(driver.scene().sources.empty());

    std::vector<float> drum(ramp_song_rate);
    for (int n = 0; n < ramp_song_rate; ++n)
        drum[n] = static_cast<float>(std::sin(0.07 * n) * std::exp(-0.001 * (n % 4000)));
    drop_on(driver, driver.folder.write("Drum.WAV", wav_bytes(drum, ramp_song_rate)).string());
    EXPECT_LT(driver.window.session().time(), 0.1);
    driver.frames(10);
    EXPECT_GT(driver.simulation().read().peak, 0.1);
    driver.window.session().set("music.repeat", Value::of(true));
    EXPECT_TRUE(driver.until([&] { return read_file(raw, 1U << 24U).find_first_not_of('\0') != std::string::npos; }));
    driver.window.session().undo();
    driver.window.session().undo();
    EXPECT_EQ(driver.window.session().document().music, Music{});
    EXPECT_TRUE(driver.scene().sources.empty());
}

TEST(Jukebox, AMicrophoneTakesTheSongsPlaceOrSaysThatThereIsNone) {
    Driver driver(tank_without_music());
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    driver.window.post(Action::microphone);
    driver.frames(2);
    ASSERT_EQ(driver.toasts().size(), 1);
    EXPECT_THAT(driver.toasts()[0].text, testing::HasSubstr("no microphone"));
    EXPECT_FALSE(driver.window.session().paused());

    std::vector<float> hum(std::size_t{30} * 48'000);
    for (std::size_t n = 0; n < hum.size(); ++n)
        hum[n] = static_cast<float>(0.3 * std::sin(0.1 * static_cast<double>(n)));
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILEIN",
           driver.folder.write("in.raw", {reinterpret_cast<const char*>(hum.data()), 4 * hum.size()}).c_str(), 1);
    driver.window.post(Action::microphone);
    EXPECT_TRUE(driver.until([&] { return driver.simulation().read().peak > 0.1; }));
    driver.window.post(Action::microphone);
    driver.frames(2);
    EXPECT_EQ(driver.simulation().music().live(), nullptr);
}

}  // namespace
}  // namespace wavetank
