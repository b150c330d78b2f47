#include <algorithm>

#include "render/pass.hpp"
#include "views.hpp"

namespace wavetank {
namespace {

TEST_F(Views, OnlyTheLatestShadersAreKept) {
    Shaders shaders;
    const auto use = [&](std::size_t variant) {
        return shaders.use_pass("horizon.frag", "VARIANT=" + std::to_string(variant)).id();
    };
    const GLuint favourite = use(0);
    std::vector<GLuint> made{favourite};
    for (std::size_t variant = 1; variant < Shaders::most_kept + 8; ++variant) {
        made.push_back(use(variant));
        ASSERT_TRUE(glIsProgram(favourite));
        ASSERT_EQ(use(0), favourite);
    }
    std::ranges::sort(made);
    made.erase(std::ranges::unique(made).begin(), made.end());  // a driver may give a name out again
    EXPECT_EQ(std::ranges::count_if(made, glIsProgram), Shaders::most_kept);
}

}  // namespace
}  // namespace wavetank
