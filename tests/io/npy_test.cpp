#include "io/npy.hpp"

#include <array>
#include <limits>

#include "io/helpers.hpp"

namespace wavetank {
namespace {

TEST(Npy, ReadsEveryLayoutThatNumpyWrites) {
    const TempDir dir;
    python(dir, R"(
import itertools
for n, (kind, order, version) in enumerate(itertools.product(['<f4', '>f4', '<f8', '>f8'], 'CF', [1, 2, 3])):
    with open(f'{n}.npy', 'wb') as file:
        np.lib.format.write_array(file, np.array([[1, 2, 3], [4, 5, -6.5]], kind, order=order), (version, 0)))");
    ASSERT_EQ(dir.contents().size(), 24U);
    for (const std::string& name : dir.contents()) {
        const Array2D array = read_npy(dir / name);
        EXPECT_EQ(array.rows, 2) << name;
        EXPECT_EQ(array.columns, 3) << name;
        EXPECT_THAT(array.values, ElementsAre(1, 2, 3, 4, 5, -6.5)) << name;
    }
}

TEST(Npy, ReadsIntegersOfEverySize) {
    const TempDir dir;
    python(dir, R"(
for n, kind in enumerate(order + size for order in '<>' for size in '1248'):
    np.save(f'i{n}', np.array([[1, -100]], kind[0] + 'i' + kind[1]))
    np.save(f'u{n}', np.array([[1, 200]], kind[0] + 'u' + kind[1])))");
    ASSERT_EQ(dir.contents().size(), 16U);
    for (const std::string& name : dir.contents())
        EXPECT_THAT(read_npy(dir / name).values, ElementsAre(1, name[0] == 'i' ? -100 : 200)) << name;
}

TEST(Npy, NamesTheFileAndTheCause) {
    const TempDir dir;
    python(dir, R"(
np.save('complex', np.zeros((2, 2), '<c8'))
np.save('records', np.zeros((2, 2), [('a', 'f4')]))
np.save('line', np.zeros(4))
np.save('cube', np.zeros((2, 2, 2)))
np.save('empty', np.zeros((0, 2)))
np.save('inf', np.array([[0, np.inf]]))
np.save('large', np.array([[0], [1e300]])))");
    dir.write("text.npy", "1, 2, 3, 4");
    dir.write("lying.npy", npy_header(16'384, 16'384, NpyType::float64));
    dir.write("wide.npy", npy_header(1, 1LL << 40, NpyType::float32));
    dir.write("negative.npy", npy_header(-1, 2, NpyType::float32));
    dir.write("endless.npy", std::string_view("\x93NUMPY\2\0\xFF\xFF\xFF\xFF", 12));

    const auto expect_refusal = [&](const std::string& name, const std::string& cause) {
        EXPECT_THAT(message_of<InputError>([&] { read_npy(dir / name); }), AllOf(HasSubstr(name), HasSubstr(cause)));
    };
    expect_refusal("complex.npy", "'<c8'; it must be integers, float32 or float64");
    expect_refusal("records.npy", "must be integers, float32 or float64");
    expect_refusal("line.npy", "is 1-D");
    expect_refusal("cube.npy", "is 3-D");
    expect_refusal("empty.npy", "(0, 2)");
    expect_refusal("inf.npy", "[0, 1] is inf");
    expect_refusal("large.npy", "[1, 0] is 1e+300");
    expect_refusal("text.npy", "not a NumPy");
    expect_refusal("lying.npy", "truncated");
    expect_refusal("wide.npy", "16,384");
    expect_refusal("negative.npy", "damaged");
    expect_refusal("endless.npy", "damaged");
    expect_refusal("missing.npy", "no such file");
}

TEST(Npy, RefusesAFileCutAnywhere) {
    const TempDir dir;
    const std::string whole = npy_header(2, 2, NpyType::float32) + std::string(16, '\0');
    EXPECT_EQ(read_npy(dir.write("a.npy", whole)).values.size(), 4U);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_THROW(read_npy(dir.write("a.npy", whole.substr(0, size))), InputError) << size;
    }
}

TEST(Npy, WritesAHeaderOfFixedLengthThatNumpyReads) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    EXPECT_EQ(npy_header(most, most, NpyType::float64).size(), npy_header(0, 1, NpyType::float32).size());

    const TempDir dir;
    OutputFile file(dir / "a.npy");
    file.write(npy_header(1, 2, NpyType::float32));
    const std::array<float, 2> row{0.5F, -2};
    file.write(std::as_bytes(std::span(row)));
    file.commit();
    EXPECT_EQ(python(dir, "a = np.load('a.npy'); print(a.dtype, a.tolist())"), "float32 [[0.5, -2.0]]\n");
}

}  // namespace
}  // namespace wavetank
