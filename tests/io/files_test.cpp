#include "io/files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "io/helpers.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

TEST(ReadFile, ReturnsEveryByteUpToTheLimit) {
    const TempDir dir;
    const std::string bytes("a\0b\r\n", 5);
    EXPECT_EQ(read_file(dir.write("a", bytes), 5), bytes);
    EXPECT_EQ(read_file(dir.write("empty", ""), 5), "");
}

TEST(ReadFile, NamesTheFileAndTheCause) {
    const TempDir dir;
    EXPECT_THAT(message_of<InputError>([&] { read_file(dir / "a.toml", 9); }),
                AllOf(HasSubstr("a.toml"), HasSubstr("no such file")));
    EXPECT_THAT(message_of<InputError>([&] { read_file(dir.path(), 9); }), HasSubstr("folder"));
    fs::resize_file(dir.write("huge", ""), 1ULL << 36);
    EXPECT_THAT(message_of<InputError>([&] { read_file(dir / "huge", 64 << 20); }), HasSubstr("limit of 64 MiB"));
}

TEST(ReadFile, LimitsAPipeToo) {
    const TempDir dir;
    ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
    const auto writer = std::async(std::launch::async, [&] { dir.write("pipe", "0123456789"); });
    EXPECT_THAT(message_of<InputError>([&] { read_file(dir / "pipe", 9); }), HasSubstr("limit of 9 bytes"));
    writer.wait();
}

TEST(LowerExtension, KeepsTheDot) {
    EXPECT_EQ(lower_extension("A.b/Clip.MP4"), ".mp4");
    EXPECT_EQ(lower_extension("a.b/clip"), "");
}

TEST(OutputFile, ReplacesTheOlderFileOnlyOnCommit) {
    const TempDir dir;
    const fs::path path = dir.write("out", "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    OutputFile file(path);
    file.write("new");
    file.close();
    EXPECT_EQ(bytes_of(path), "old");
    file.commit();
    EXPECT_EQ(bytes_of(path), "new");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_THAT(dir.contents(), ElementsAre("out"));
}

TEST(OutputFile, LeavesNothingIfNotCommitted) {
    const TempDir dir;
    OutputFile(dir.write("out", "old")).write("new");
    OutputFile(dir / "other").write("new");
    EXPECT_THAT(dir.contents(), ElementsAre("out"));
    EXPECT_EQ(bytes_of(dir / "out"), "old");
}

TEST(OutputFile, SurvivesAMoveAndTakesTheLongestName) {
    const TempDir dir;
    const std::string name(255, 'n');
    std::optional<OutputFile> first(dir / name);
    OutputFile second(std::move(*first));
    first.reset();
    second.write("text");
    second.commit();
    EXPECT_EQ(bytes_of(dir / name), "text");
}

TEST(OutputFile, RefusesWhatCannotBeCreated) {
    const TempDir dir;
    const auto refusal = [](const fs::path& path) {
        return message_of<InputError>([&] { const OutputFile file(path); });
    };
    EXPECT_THAT(refusal(dir / "missing/out"), HasSubstr("missing does not exist"));
    EXPECT_THAT(refusal(dir.path()), HasSubstr("folder"));
    EXPECT_THAT(refusal(dir / "new/"), HasSubstr("folder"));
    EXPECT_THAT(refusal(dir / std::string(300, 'n')), HasSubstr("too long"));
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
    fs::create_symlink("loop", dir / "loop");
    EXPECT_THAT(refusal(dir / "loop"), HasSubstr("symbolic links"));
}

TEST(OutputFile, RefusesWithoutPermission) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    const TempDir dir;
    fs::permissions(dir.write("kept", "old"), fs::perms::owner_read);
    EXPECT_THAT(message_of<InputError>([&] { const OutputFile file(dir / "kept"); }), HasSubstr("permission denied"));
}

TEST(OutputFile, WritesThroughALink) {
    const TempDir dir;
    fs::create_directory(dir / "real");
    fs::create_symlink("real/out", dir / "link");
    for (const std::string_view text : {"while it dangles", "and after"}) {
        OutputFile file(dir / "link");
        file.write(text);
        file.commit();
        EXPECT_TRUE(fs::is_symlink(dir / "link"));
        EXPECT_EQ(bytes_of(dir / "real/out"), text);
    }
}

TEST(OutputFile, WritesIntoAPipeWithoutReplacingIt) {
    const TempDir dir;
    ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
    auto reader = std::async(std::launch::async, [&] { return bytes_of(dir / "pipe"); });
    OutputFile file(dir / "pipe");
    file.write("text");
    file.commit();
    EXPECT_EQ(reader.get(), "text");
    EXPECT_TRUE(fs::is_fifo(dir / "pipe"));
}

TEST(OutputFile, NeverCommitsAfterAFailedWrite) {
    const TempDir dir;
    OutputFile file(dir.write("out", "old"));
    file.write("more than four bytes");

    // A limit on the size of files stands in for a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{4, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string message = message_of<Error>([&] { file.close(); });
    setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_THAT(message, HasSubstr("out: cannot write"));
    EXPECT_THROW(file.commit(), Error);
    EXPECT_EQ(bytes_of(dir / "out"), "old");
}

}  // namespace
}  // namespace wavetank
