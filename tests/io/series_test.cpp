#include "io/series.hpp"

#include <array>

#include "io/helpers.hpp"

namespace wavetank {
namespace {

void write_three_rows(const std::filesystem::path& path, double step) {
    SeriesWriter series(path, {"a", "b"});
    series.add(0, std::array{0.0F, 0.5F});
    series.add(step, std::array{-2.0F, 0.25F});
    series.add(2 * step, std::array{1.5F, 0.0F});
    series.close();
    EXPECT_FALSE(std::filesystem::exists(path));
    series.commit();
}

std::string describe_wav(const TempDir& dir) {
    return python(dir,
                  "from scipy.io import wavfile; rate, a = wavfile.read('p.wav'); print(rate, a.dtype, a.tolist())");
}

TEST(Series, CsvHasSafeNamesAndShortestNumbers) {
    const TempDir dir;
    SeriesWriter series(dir / "p.CSV", {"plain", "a,\"b\"", "=1+1"});
    series.add(1.0 / 3, std::array{0.1F, -2.0F, 1e-20F});
    series.commit();
    EXPECT_EQ(bytes_of(dir / "p.CSV"), "time,plain,\"a,\"\"b\"\"\",'=1+1\n0.3333333333333333,0.1,-2,1e-20\n");
}

TEST(Series, NpyHasTimeFirst) {
    const TempDir dir;
    write_three_rows(dir / "p.npy", 0.1);
    EXPECT_EQ(python(dir, "a = np.load('p.npy'); print(a.dtype, a.tolist())"),
              "float64 [[0.0, 0.0, 0.5], [0.1, -2.0, 0.25], [0.2, 1.5, 0.0]]\n");
    EXPECT_THAT(dir.contents(), ElementsAre("p.npy"));
}

TEST(Series, WavIsScaledToTheOverallPeak) {
    const TempDir dir;
    write_three_rows(dir / "p.wav", 0.003);
    EXPECT_EQ(describe_wav(dir), "333 int16 [[0, 8192], [-32767, 4096], [24575, 0]]\n");
}

TEST(Series, ASlowSilentWavIsValid) {
    const TempDir dir;
    SeriesWriter series(dir / "p.wav", {"a"});
    series.add(0, std::array{0.0F});
    series.add(100, std::array{0.0F});
    series.commit();
    EXPECT_EQ(describe_wav(dir), "1 int16 [0, 0]\n");
}

TEST(Series, LeavesNothingIfRefusedOrAbandoned) {
    const TempDir dir;
    EXPECT_THAT(message_of<InputError>([&] { const SeriesWriter series(dir / "p.txt", {"a"}); }),
                HasSubstr(".csv, .npy or .wav"));
    EXPECT_THAT(message_of<InputError>([&] { const SeriesWriter series(dir / "p.wav", {}); }), HasSubstr("probes"));
    for (const char* name : {"p.csv", "p.npy", "p.wav"}) SeriesWriter(dir / name, {"a"}).add(0, std::array{1.0F});
    EXPECT_THAT(dir.contents(), IsEmpty());
}

}  // namespace
}  // namespace wavetank
