#include "io/image_read.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>
#include <sstream>

#include "io/data_name.hpp"
#include "io/helpers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Runs ImageMagick, whose last argument is a format and a name in `folder`, and returns that file's bytes.
std::string converted(const TempDir& folder, const std::string& input, const std::string& options,
                      const std::string& format) {
    std::vector<std::string> arguments{"convert", (folder / input).string()};
    std::istringstream words(options);
    for (std::string word; words >> word;) arguments.push_back(word);
    arguments.push_back(format + ':' + (folder / "out").string());
    output_of(arguments);
    return bytes_of(folder / "out");
}

/// 24 by 16, with no symmetry, in blocks that survive JPEG.
void write_blocks(const TempDir& folder) {
    const std::array<std::string, 6> colours{"0 0 0 ",     "255 255 255 ", "40 90 250 ",
                                             "250 30 20 ", "20 200 60 ",   "128 128 128 "};
    std::string text = "P3 24 16 255\n";
    for (int n = 0; n < 24 * 16; ++n) text += colours.at(n % 24 / 8 + n / (24 * 8) * 3);
    folder.write("blocks.ppm", text);
}

void expect_as_viewed(const TempDir& folder, const std::string& bytes, int tolerance) {
    folder.write("in", bytes);
    const std::string viewed = converted(folder, "in", "-auto-orient -colorspace sRGB -depth 8", "rgba");
    const Image image = decode_image(bytes, "in");
    ASSERT_EQ(image.rgba.size(), viewed.size());
    int worst = 0;
    for (std::size_t n = 0; n < viewed.size(); ++n) {
        worst = std::max(worst, std::abs(image.rgba[n] - static_cast<unsigned char>(viewed[n])));
    }
    EXPECT_LE(worst, tolerance);
}

TEST(ImageRead, EveryKindIsAsImageMagickShowsIt) {
    const TempDir folder;
    write_blocks(folder);
    const std::vector<std::array<std::string, 2>> kinds{
        {"", "png24"},
        {"", "png48"},
        {"-transparent white", "png8"},
        {"-transparent white", "png24"},
        {"-alpha set -channel A -evaluate set 40%", "png64"},
        {"-interlace PNG", "png32"},
        {"-monochrome", "png"},
        {"-colorspace Gray -define png:bit-depth=16 -define png:color-type=0", "png"},
        {"-colorspace Gray -transparent black -define png:color-type=4", "png"},
        {"-sampling-factor 2x2", "jpeg"},
        {"-interlace JPEG", "jpeg"},
        {"-colorspace Gray", "jpeg"},
        {"-colorspace CMYK", "jpeg"}};
    for (const auto& [options, format] : kinds) {
        SCOPED_TRACE(testing::Message() << format << ' ' << options);
        expect_as_viewed(folder, converted(folder, "blocks.ppm", options, format), 1);
    }
}

TEST(ImageRead, ExifTurnsItUpright) {
    using namespace std::string_literals;
    const TempDir folder;
    write_blocks(folder);
    const std::string plain = converted(folder, "blocks.ppm", "", "jpeg");
    for (char orientation = 1; orientation <= 8; ++orientation) {
        SCOPED_TRACE(int{orientation});
        const std::string tiff =
            orientation % 2 == 0 ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s
                                 : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
        const std::string bytes = "\xFF\xD8\xFF\xE1\0\x22"s.append("Exif\0\0"s).append(tiff).append(plain, 2);
        expect_as_viewed(folder, bytes, 1);
        EXPECT_EQ(decode_image(bytes, "in").width, orientation > 4 ? 16 : 24);
    }
}

TEST(ImageRead, GammaIsAppliedUnlessTheStoredTonesAreWanted) {
    using namespace std::string_literals;
    const TempDir folder;
    folder.write("grey.pgm", "P2 1 1 255 55\n");
    // ImageMagick 7 will not write a gamma of 1, so that chunk is put in after the header.
    constexpr std::size_t header = 33;
    const std::string linear =
        converted(folder, "grey.pgm", "-strip", "png").insert(header, "\0\0\0\x04gAMA\0\x01\x86\xA0\x31\xE8\x96\x5F"s);
    EXPECT_NEAR(decode_image(linear, "in").rgba[0], 255 * std::pow(55 / 255.0, 1 / 2.2), 1);
    EXPECT_EQ(decode_image(linear, "in", Tones::stored).rgba[0], 55);
}

TEST(ImageRead, TruncatedFilesAreRefusedAndDamagedOnesDoNoHarm) {
    const TempDir folder;
    write_blocks(folder);
    std::mt19937 random(7);
    for (const char* format : {"png", "jpeg"}) {
        const std::string whole = converted(folder, "blocks.ppm", "", format);
        for (std::size_t size = 0; size + 4 < whole.size(); ++size) {
            EXPECT_THROW(decode_image(whole.substr(0, size), "in"), InputError) << format << size;
        }
        for (int trial = 0; trial < 300; ++trial) {
            std::string bytes = whole;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            try {
                const Image image = decode_image(bytes, "in");
                EXPECT_EQ(image.rgba.size(), 4U * image.width * image.height);
            } catch (const InputError& error) {
                EXPECT_THAT(error.what(), testing::StartsWith("in: "));
            }
        }
    }
}

TEST(ImageRead, OtherFormatsAreNamed) {
    const TempDir folder;
    write_blocks(folder);
    for (const std::string format : {"GIF", "BMP", "TIFF"}) {
        const std::string bytes = converted(folder, "blocks.ppm", "", format);
        EXPECT_THAT(message_of<InputError>([&] { decode_image(bytes, "in"); }),
                    AllOf(HasSubstr(format), HasSubstr("PNG")));
    }
}

TEST(DataName, HoldsBytesInEitherAlphabet) {
    EXPECT_EQ(data_bytes(data_name("////+w==").generic_string()), "\xFF\xFF\xFF\xFB");
    EXPECT_EQ(data_bytes(data_name("____-w")), "\xFF\xFF\xFF\xFB");
    EXPECT_TRUE(is_data_name(data_name("QQ")));
    EXPECT_FALSE(is_data_name("data/image.png"));
    EXPECT_THROW(data_bytes(data_name("a b")), InputError);
}

}  // namespace
}  // namespace wavetank
