#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "gl/context.hpp"
#include "io/image.hpp"

namespace wavetank {

class Printing : public testing::Test {
protected:
    static void SetUpTestSuite() { context.emplace(); }
    static void TearDownTestSuite() { context.reset(); }

private:
    static inline std::optional<gl::HeadlessContext> context;
};

/// As a black-and-white printer would have it, from 0 to 255.
inline double grey_at(const Image& image, int x, int y) {
    const std::uint8_t* pixel = &image.rgba.at(4 * (static_cast<std::size_t>(y) * image.width + x));
    return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

}  // namespace wavetank
