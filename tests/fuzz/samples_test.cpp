// The fuzzers' seeds are in samples/READER/good-*. Every other file there once broke its reader.
#include <gtest/gtest.h>

#include "fuzz/readers.hpp"
#include "io/files.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

TEST(Readers, AcceptTheSeedsAndSurviveEveryFinding) {
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(FUZZ_SAMPLES)) {
        if (!entry.is_regular_file()) continue;
        SCOPED_TRACE(entry.path());
        ++files;
        try {
            try_reader(entry.path().parent_path().filename().string(), read_file(entry.path(), 1U << 20U));
        } catch (const InputError& error) {
            EXPECT_FALSE(entry.path().filename().string().starts_with("good-")) << error.what();
        }
    }
    EXPECT_GE(files, 5);
}

}  // namespace
}  // namespace wavetank
