// Drops a pebble into a tank with a round post in it, and prints what a probe behind the post feels.
#include <cstdio>
#include <wavetank/ripple_tank.hpp>

int main() {
    auto tank = wavetank::RippleTank::parse(R"(
        tank = { size = [8, 6], resolution = 160, edges = "absorbing" }
        object = [{ shape = "circle", center = [4, 3], radius = 0.5 }]
        probe = [{ name = "behind", position = [6, 3] }]
    )");
    tank.poke(2, 3);

    for (int second = 1; second <= 6; ++second) {
        tank.run_until(second);
        std::printf("%.2f s: %+.9f m\n", tank.time(), tank.probe("behind"));
    }

    const auto field = tank.field();
    std::printf("%d x %d cells, %+.9f m in the corner\n", field.width, field.height, field(0, 0));
}
