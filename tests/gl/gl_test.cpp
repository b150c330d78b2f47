#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "gl/context.hpp"
#include "gl/device.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"

namespace wavetank::gl {
namespace {

using testing::ElementsAre;

TEST(Context, DescribesItsDevice) {
    const HeadlessContext context;
    const Device device = query_device();
    EXPECT_GE(device.major * 10 + device.minor, 33);
    EXPECT_GE(device.max_texture_size, 1024);
    EXPECT_EQ(device.compute, device.max_storage_block >= 1 << 24);
}

TEST(Context, OutlivesAnother) {
    const HeadlessContext first;
    const Buffer buffer("kept");
    {
        const HeadlessContext second;
        EXPECT_EQ(glIsBuffer(buffer.id()), GL_FALSE);
    }
    first.make_current();
    EXPECT_EQ(glIsBuffer(buffer.id()), GL_TRUE);
}

TEST(Objects, MovingHandsOverTheName) {
    const HeadlessContext context;
    Buffer first("first");
    const GLuint name = first.id();
    {
        const Buffer second(std::move(first));
        EXPECT_EQ(second.id(), name);
        EXPECT_EQ(glIsBuffer(name), GL_TRUE);
    }
    EXPECT_EQ(glIsBuffer(name), GL_FALSE);
}

TEST(Objects, ABufferHoldsWhatWasUploaded) {
    const HeadlessContext context;
    Buffer buffer("numbers");
    buffer.upload<int>(std::array{3, 5, 8}, GL_STATIC_DRAW);
    ASSERT_EQ(buffer.size(), 3 * sizeof(int));
    std::array<int, 3> back{};
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof back, back.data());
    EXPECT_THAT(back, ElementsAre(3, 5, 8));
}

TEST(Objects, ATextureHoldsWhatIsUploaded) {
    const HeadlessContext context;
    Texture texture("field");
    texture.resize(2, 2, GL_R32F);
    texture.upload(std::array<float, 4>{1, 2, 3, 4});
    std::array<float, 4> back{};
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, back.data());
    EXPECT_THAT(back, ElementsAre(1, 2, 3, 4));
}

TEST(Objects, AnEmptyFramebufferIsRefused) {
    const HeadlessContext context;
    EXPECT_THROW(Framebuffer("empty").require_complete(), Error);
}

TEST(Program, TakesDefinesAndIncludes) {
    const HeadlessContext context;
    const Program plain({"view/pass.vert", "view/flat.frag"});
    const Program with_objects({"view/pass.vert", "view/flat.frag"}, "OBJECTS=1 BICUBIC=1");
    EXPECT_EQ(plain.location("u_paint"), -1);
    EXPECT_GE(with_objects.location("u_paint"), 0);

    plain.use();
    plain.set("u_gain", 2.5F);  // declared in an included file
    float gain = 0;
    glGetUniformfv(plain.id(), plain.location("u_gain"), &gain);
    EXPECT_EQ(gain, 2.5F);
}

TEST(Program, NamesTheFileThatDoesNotCompile) {
    const HeadlessContext context;
    EXPECT_THAT(
        [] {
            Program({"view/pass.vert", "view/flat.frag"}, "main=7");
        },
        testing::ThrowsMessage<Error>(testing::HasSubstr("view/pass.vert")));
}

/// Drivers read their environment once, so each of these runs in a fresh process.
class GlDeathTest : public testing::Test {
protected:
    void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

    [[noreturn]] static void report_context(const char* variable, const char* value) {
        setenv(variable, value, 1);
        unsetenv("DISPLAY");
        try {
            const HeadlessContext context;
            const Device device = query_device();
            // Only Mesa can pretend to be older.
            if (device.version.find("Mesa") == std::string::npos) std::cerr << "not Mesa: ";
            std::cerr << "version " << device.major << "." << device.minor << " compute " << device.compute;
        } catch (const Error& error) {
            std::cerr << error.what();
        }
        std::_Exit(0);
    }

    static void make_a_mistake() {
        setenv("WAVETANK_GL_DEBUG", "1", 1);
        const HeadlessContext context;
        glEnable(GL_TEXTURE_WRAP_S);
    }
};

TEST_F(GlDeathTest, AnErrorAbortsWhenDebugging) {
    EXPECT_DEATH(make_a_mistake(), "OpenGL error");
}

TEST_F(GlDeathTest, FallsBackToVersion33) {
    EXPECT_EXIT(report_context("MESA_GL_VERSION_OVERRIDE", "3.3"), testing::ExitedWithCode(0),
                "^version 3.3 compute 0$|^not Mesa");
}

TEST_F(GlDeathTest, ExplainsADriverThatIsTooOld) {
    EXPECT_EXIT(report_context("MESA_GL_VERSION_OVERRIDE", "2.1"), testing::ExitedWithCode(0),
                "^OpenGL 3.3 or later is not available.*Install|^not Mesa");
}

TEST_F(GlDeathTest, ExplainsAMissingDriver) {
    EXPECT_EXIT(report_context("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"), testing::ExitedWithCode(0),
                "^OpenGL 3.3 or later is not available.*Install");
}

}  // namespace
}  // namespace wavetank::gl
