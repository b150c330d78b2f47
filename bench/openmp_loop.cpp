// The plain loop that a careful scientist would write, for compare.py: undamped leapfrog with free edges, on padded,
// aligned rows.
//   openmp_loop SIDE STEPS START.raw [END.raw]
// The files hold SIDE × SIDE float32 values, and SIDE is a multiple of 16. It starts with p = u, and prints the
// seconds that the steps took.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr float stiffness = 0.36F;
constexpr std::ptrdiff_t padding = 16;

void set_ghosts(float* row, std::ptrdiff_t side) {
    row[-1] = row[0];
    row[side] = row[side - 1];
}

void step(const float* __restrict u, float* __restrict p, std::ptrdiff_t side) {
    const std::ptrdiff_t pitch = side + padding;
#pragma omp parallel for schedule(static)
    for (std::ptrdiff_t y = 0; y < side; ++y) {
        const float* row = u + y * pitch;
        const float* below = y > 0 ? row - pitch : row;
        const float* above = y + 1 < side ? row + pitch : row;
        float* out = p + y * pitch;
#pragma omp simd
        for (std::ptrdiff_t x = 0; x < side; ++x) {
            out[x] = 2 * row[x] - out[x] + stiffness * (row[x - 1] + row[x + 1] + below[x] + above[x] - 4 * row[x]);
        }
        set_ghosts(out, side);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const std::ptrdiff_t side = std::stol(argv[1]);
    const int steps = std::stoi(argv[2]);
    const std::ptrdiff_t pitch = side + padding;
    const std::ptrdiff_t plane = (side * pitch / 1024 + 1) * 1024 + 512;  // half a page apart, for the caches' sake
    std::vector<float> storage(2 * plane + 2 * padding);
    void* start = storage.data() + 1;
    std::size_t space = (storage.size() - 1) * sizeof(float);
    auto* u = static_cast<float*>(std::align(padding * sizeof(float), 2 * plane * sizeof(float), start, space));
    float* p = u + plane;

    const auto row_bytes = static_cast<std::streamsize>(side * sizeof(float));
    std::ifstream input(argv[3], std::ios::binary);
    for (std::ptrdiff_t y = 0; y < side; ++y) {
        if (!input.read(reinterpret_cast<char*>(u + y * pitch), row_bytes)) return 1;
        set_ghosts(u + y * pitch, side);
    }
    std::copy_n(u, side * pitch, p);

    const auto begun = std::chrono::steady_clock::now();
    for (int n = 0; n < steps; ++n) {
        step(u, p, side);
        std::swap(u, p);
    }
    std::printf("%g\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count());
    if (argc < 5) return 0;
    std::ofstream output(argv[4], std::ios::binary);
    for (std::ptrdiff_t y = 0; y < side; ++y) output.write(reinterpret_cast<const char*>(u + y * pitch), row_bytes);
}
