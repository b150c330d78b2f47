// The plain loop that a scientist would write, for compare.py: undamped leapfrog with free edges.
//   openmp_loop SIDE STEPS START.raw [END.raw]
// The files hold SIDE × SIDE float32 values. It starts with p = u, and prints the seconds that the steps took.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr float stiffness = 0.36F;

void step(const float* __restrict u, float* __restrict p, std::size_t side) {
#pragma omp parallel for schedule(static)
    for (std::size_t y = 0; y < side; ++y) {
        const float* row = u + y * side;
        const float* below = y > 0 ? row - side : row;
        const float* above = y + 1 < side ? row + side : row;
        float* out = p + y * side;
        const auto update = [&](std::size_t x, float left, float right) {
            out[x] = 2 * row[x] - out[x] + stiffness * (left + right + below[x] + above[x] - 4 * row[x]);
        };
        update(0, row[0], row[1]);
#pragma omp simd
        for (std::size_t x = 1; x < side - 1; ++x) update(x, row[x - 1], row[x + 1]);
        update(side - 1, row[side - 2], row[side - 1]);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const std::size_t side = std::stoul(argv[1]);
    const int steps = std::stoi(argv[2]);
    const auto bytes = static_cast<std::streamsize>(side * side * sizeof(float));
    std::vector<float> u(side * side);
    if (!std::ifstream(argv[3], std::ios::binary).read(reinterpret_cast<char*>(u.data()), bytes)) return 1;
    std::vector<float> p = u;

    const auto start = std::chrono::steady_clock::now();
    for (int n = 0; n < steps; ++n) {
        step(u.data(), p.data(), side);
        std::swap(u, p);
    }
    std::printf("%g\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (argc > 4) std::ofstream(argv[4], std::ios::binary).write(reinterpret_cast<const char*>(u.data()), bytes);
}
