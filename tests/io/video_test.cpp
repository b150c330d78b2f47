#include "io/video.hpp"

#include <array>
#include <chrono>
#include <csignal>

#include "io/helpers.hpp"
#include "io/numbered_files.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

using Rgb = std::array<std::uint8_t, 3>;

constexpr VideoFormat odd_format{.width = 63, .height = 47, .fps = 60};
constexpr VideoFormat live_format{.width = 64, .height = 48, .fps = 10, .live = true};

/// One colour, fully transparent, to show that alpha is ignored.
Image plain_frame(VideoFormat format, Rgb colour) {
    Image image{format.width, format.height, {}};
    for (int i = 0; i < format.width * format.height; ++i) {
        image.rgba.insert(image.rgba.end(), {colour[0], colour[1], colour[2], 0});
    }
    return image;
}

std::unique_ptr<FrameSink> with_frames(const fs::path& path, VideoFormat format, int count) {
    auto sink = open_frames(path, format);
    for (int i = 0; i < count; ++i) sink->add(plain_frame(format, {255, 0, 0}));
    return sink;
}

std::string probe(const fs::path& path, const std::string& entries) {
    return output_of({"ffprobe", "-v", "quiet", "-count_frames", "-show_entries", entries, "-of", "csv=p=0", path});
}

/// Of a file that may be unfinished or missing.
int playable_frames(const fs::path& path) {
    Process ffprobe(
        {"ffprobe", "-v", "quiet", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0", path});
    return static_cast<int>(parse_number(trim(ffprobe.wait().output)).value_or(0));
}

/// Every frame as RGB bytes, one after another.
std::string decoded(const fs::path& path) {
    const TempDir dir;
    output_of({"ffmpeg", "-i", path, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", dir / "frames"});
    return bytes_of(dir / "frames");
}

TEST(Png, KeepsEveryPixelTopRowFirst) {
    const TempDir dir;
    OutputFile file(dir / "a.png");
    write_png(file, {2, 2, {1, 2, 3, 0, 4, 5, 6, 9, 7, 8, 9, 99, 10, 11, 12, 255}});
    EXPECT_FALSE(fs::exists(dir / "a.png"));
    file.commit();
    EXPECT_EQ(probe(dir / "a.png", "stream=width,height,pix_fmt"), "2,2,rgb24\n");
    EXPECT_THAT(decoded(dir / "a.png"), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
}

TEST(Video, KeepsTheFramesTheirOrderAndTheirColours) {
    // Repeated frames must not be merged.
    const std::vector<Rgb> colours{{255, 0, 0},   {255, 0, 0},     {0, 255, 0},
                                   {20, 60, 200}, {128, 128, 128}, {128, 128, 128}};
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        SCOPED_TRACE(name);
        const TempDir dir;
        const auto sink = open_frames(dir / name, odd_format);
        for (const Rgb colour : colours) sink->add(plain_frame(odd_format, colour));
        sink->finish();
        EXPECT_THAT(dir.contents(), ElementsAre(name));
        EXPECT_EQ(probe(dir / name, "stream=width,height,nb_read_frames"), "64,48,6\n");

        constexpr std::size_t frame_size = 64UL * 48 * 3;
        constexpr std::size_t centre = (24UL * 64 + 32) * 3;
        const std::string frames = decoded(dir / name);
        ASSERT_EQ(frames.size(), colours.size() * frame_size);
        for (std::size_t i = 0; i < colours.size() * 3; ++i) {
            EXPECT_NEAR(static_cast<std::uint8_t>(frames[i / 3 * frame_size + centre + i % 3]), colours[i / 3][i % 3],
                        5);
        }
    }
}

TEST(Video, IsTaggedAndTimedForPlayers) {
    const TempDir dir;
    with_frames(dir / "a.mp4", odd_format, 90)->finish();
    EXPECT_EQ(probe(dir / "a.mp4", "stream=pix_fmt,color_range,color_space,color_transfer,color_primaries,duration"),
              "yuv420p,tv,bt709,bt709,bt709,1.500000\n");
}

TEST(Video, TakesAwkwardRelativeNames) {
    const TempDir dir;
    const fs::path before = fs::current_path();
    fs::current_path(dir.path());
    EXPECT_NO_THROW(with_frames("-x %d.mp4", live_format, 1)->finish());
    EXPECT_NO_THROW(with_frames("a:1.mp4", live_format, 1)->finish());
    EXPECT_NO_THROW(with_frames("%s%d.png", odd_format, 1)->finish());
    fs::current_path(before);
    EXPECT_THAT(dir.contents(), ElementsAre("%s0.png", "-x %d.mp4", "a:1.mp4"));
}

TEST(Video, UnfinishedLeavesOlderFilesAndNoLitter) {
    const TempDir dir;
    for (const char* name : {"0.png", "a.gif", "a.mp4", "a.webm"}) dir.write(name, "old");
    for (const char* name : {"%d.png", "new/deep/%d.png", "a.gif", "a.mp4", "a.webm"})
        with_frames(dir / name, odd_format, 40);
    EXPECT_THAT(dir.contents(), ElementsAre("0.png", "a.gif", "a.mp4", "a.webm"));
    for (const std::string& name : dir.contents()) EXPECT_EQ(bytes_of(dir / name), "old");
}

TEST(Video, LiveIsFinishedByItsDestructor) {
    const TempDir dir;
    for (const char* name : {"a.mp4", "a.webm"}) {
        with_frames(dir / name, live_format, 25);
        EXPECT_EQ(probe(dir / name, "stream=nb_read_frames"), "25\n") << name;
    }
}

TEST(Video, LiveIsPlayableBeforeItEnds) {
    const TempDir dir;
    const auto sink = with_frames(dir / "a.mp4", live_format, 35);
    // A copy is what a kill would leave. It must come to hold the three whole seconds.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    int frames = 0;
    while (frames != 30 && std::chrono::steady_clock::now() < deadline) {
        std::error_code not_yet;
        fs::copy_file(dir / "a.mp4", dir / "copy.mp4", fs::copy_options::overwrite_existing, not_yet);
        frames = playable_frames(dir / "copy.mp4");
    }
    EXPECT_EQ(frames, 30);
}

TEST(VideoDeathTest, LiveSurvivesAKill) {
    const TempDir dir;
    const auto record_until_killed = [&] {
        const auto sink = with_frames(dir / "a.mp4", live_format, 40);
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(record_until_killed(), testing::KilledBySignal(SIGKILL), "");
    // ffmpeg outlives the kill. Only the frames that were still queued for it are lost.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    int frames = 0;
    while (frames < 27 && std::chrono::steady_clock::now() < deadline) frames = playable_frames(dir / "a.mp4");
    EXPECT_GE(frames, 27);
}

TEST(Video, RefusesBadRequests) {
    const TempDir dir;
    const auto refusal = [&](const char* name, VideoFormat format) {
        return message_of<InputError>([&] { open_frames(dir / name, format); });
    };
    dir.write("file", "");
    EXPECT_THAT(refusal("a.avi", odd_format), HasSubstr(".mp4, .webm or .gif"));
    EXPECT_THAT(refusal("missing/a.mp4", odd_format), HasSubstr("does not exist"));
    EXPECT_THAT(refusal("missing/a.mp4", live_format), HasSubstr("does not exist"));
    EXPECT_THAT(refusal("file/%d.png", odd_format), HasSubstr("cannot create the folder"));
    EXPECT_THAT(refusal("a.mp4", {0, 48, 30}), HasSubstr("1 to 16,384"));
    EXPECT_THAT(refusal("a.mp4", {64, 48, 0}), HasSubstr("frame rate"));
    EXPECT_THAT(refusal("a.gif", {64, 48, 120}), HasSubstr("at most 100"));
    EXPECT_THAT(message_of<Error>([&] { open_frames(dir / "a.mp4", odd_format)->add(plain_frame(live_format, {})); }),
                HasSubstr("does not fit"));
    EXPECT_THAT(message_of<Error>([&] { open_frames(dir / "a.mp4", live_format)->finish(); }), HasSubstr("no frames"));
    EXPECT_THAT(dir.contents(), ElementsAre("file"));
}

TEST(Video, PassesOnTheMessageOfAFailedFfmpeg) {
    const TempDir tools;
    fs::permissions(tools.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"), fs::perms::owner_all);
    const ScopedVariable path("PATH", tools.path());
    const TempDir dir;
    dir.write("a.mp4", "old");
    // One frame fits the pipe, so only finish() can notice; many make add() notice.
    EXPECT_THAT(message_of<Error>([&] { with_frames(dir / "a.mp4", odd_format, 1)->finish(); }),
                HasSubstr("Unknown encoder"));
    EXPECT_THAT(message_of<Error>([&] { with_frames(dir / "a.mp4", odd_format, 1000); }), HasSubstr("Unknown encoder"));
    EXPECT_THAT(dir.contents(), ElementsAre("a.mp4"));
    EXPECT_EQ(bytes_of(dir / "a.mp4"), "old");
}

TEST(Video, WithoutFfmpegGivesAdviceAndStillNumbersFrames) {
    EXPECT_THAT(ffmpeg_version().value_or(""), testing::MatchesRegex("[^ ]*[0-9][^ ]*"));
    const TempDir dir;
    const ScopedVariable path("PATH", dir.path());
    EXPECT_FALSE(ffmpeg_version().has_value());
    EXPECT_THAT(message_of<Error>([&] { open_frames(dir / "a.mp4", odd_format); }),
                AllOf(HasSubstr(std::string(ffmpeg_advice)), HasSubstr("%05d.png")));
    with_frames(dir / "%d.png", odd_format, 1)->finish();
    EXPECT_THAT(dir.contents(), ElementsAre("0.png"));
}

TEST(NumberedFrames, OnlyTheFileNameIsAPattern) {
    for (const char* name : {"%d.png", "frames/%05d.PNG", "100%-%3d.png"}) EXPECT_TRUE(is_frame_pattern(name)) << name;
    for (const char* name : {"a.png", "100%.png", "%s.png", "%d/a.png", "%d.mp4", "%099999d.png"}) {
        EXPECT_FALSE(is_frame_pattern(name)) << name;
    }
}

TEST(NumberedFrames, CountFromZeroInANewFolder) {
    for (const VideoFormat format : {odd_format, live_format}) {
        const TempDir dir;
        with_frames(dir / "%d/f%03d.png", format, 2)->finish();
        EXPECT_THAT(dir.contents(), ElementsAre("%d", "%d/f000.png", "%d/f001.png"));
    }
}

TEST(NumberedFrames, AFolderInTheWaySpoilsNoOlderFrame) {
    const TempDir dir;
    dir.write("0.png", "old");
    fs::create_directory(dir / "1.png");
    EXPECT_THAT(message_of<Error>([&] { with_frames(dir / "%d.png", odd_format, 2)->finish(); }), HasSubstr("1.png"));
    EXPECT_EQ(bytes_of(dir / "0.png"), "old");
}

}  // namespace
}  // namespace wavetank
