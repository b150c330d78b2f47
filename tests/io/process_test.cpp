#include "io/process.hpp"

#include <unistd.h>

#include <chrono>

#include "io/helpers.hpp"

namespace wavetank {
namespace {

TEST(Process, PassesArgumentsWithoutAShell) {
    EXPECT_EQ(output_of({"printf", "[%s]", "a b", "$HOME", "*", ""}), "[a b][$HOME][*][]");
}

TEST(Process, ReportsHowTheChildEnded) {
    const ProcessResult result = Process({"sh", "-c", "echo why >&2; exit 3"}).wait();
    EXPECT_EQ(result.status, 3);
    EXPECT_EQ(result.output, "why\n");
    EXPECT_EQ(Process({"sh", "-c", "kill -9 $$"}).wait().status, 137);
}

TEST(Process, ATalkativeChildDoesNotDeadlock) {
    Process child({"sh", "-c", "cat >&2; echo end"});
    EXPECT_TRUE(child.write(std::vector<std::byte>(8 << 20, std::byte{'x'})));
    const std::string output = child.wait().output;
    EXPECT_EQ(output.size(), 16'384U);
    EXPECT_TRUE(output.ends_with("xend\n"));
}

TEST(Process, WritingToAChildThatLeftFails) {
    Process child({"true"});
    EXPECT_FALSE(child.write(std::vector<std::byte>(8 << 20)));
}

TEST(Process, OneChildDoesNotHoldAnothersInputOpen) {
    Process first({"cat"});
    const Process second({"cat"});
    EXPECT_EQ(first.wait().status, 0);
}

TEST(Process, HasItsOwnGroup) {
    EXPECT_NE(std::stoi(output_of({PYTHON, "-c", "import os; print(os.getpgrp())"})), getpgrp());
}

TEST(Process, IsKilledWhenAbandoned) {
    const auto start = std::chrono::steady_clock::now();
    { const Process child({"sleep", "100"}); }
    EXPECT_TRUE(std::chrono::steady_clock::now() - start < std::chrono::seconds(50));
}

TEST(Process, NamesAMissingProgram) {
    EXPECT_THAT(message_of<MissingProgram>([] { const Process child({"no-such-program"}); }),
                HasSubstr("no-such-program"));
}

}  // namespace
}  // namespace wavetank
