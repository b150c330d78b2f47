#include "cli/bench/contender.hpp"
#include "solvers/cpu/storage.hpp"
#include "solvers/cpu/workers.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cli/bench/memory_ceiling.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

void stream(const float* u, float* p, std::size_t count) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<float, tile_side> floats;
    for (std::size_t n = 0; n < count; n += hn::Lanes(floats)) {
        hn::Store(hn::Sub(hn::Load(floats, u + n), hn::Load(floats, p + n)), floats, p + n);
    }
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wavetank {
namespace {

HWY_EXPORT(stream);

class MemoryCeiling final : public Contender {
public:
    explicit MemoryCeiling(int side)
        : side_(side), grid_(Grid::of(open_water(side).tank)), u_(grid_, 0, 1), p_(grid_, 1, 1) {
        std::ranges::copy(random_field(side), u_.data());
    }

    void advance(int steps) override {
        const int parts = workers_.threads();
        const auto start = [&](int part) { return static_cast<std::size_t>(side_ * part / parts) * side_; };
        workers_.run(parts, [&](int part) {
            for (int step = 0; step < steps; ++step) {
                HWY_DYNAMIC_DISPATCH(stream)
                (u_.data() + start(part), p_.data() + start(part), start(part + 1) - start(part));
            }
        });
    }

    std::vector<float> field() override { return {p_.data(), p_.data() + static_cast<std::size_t>(side_) * side_}; }

private:
    int side_;
    Grid grid_;
    Storage u_;
    Storage p_;
    Workers workers_{usable_cores()};
};

}  // namespace

std::unique_ptr<Contender> memory_ceiling(int side) {
    return std::make_unique<MemoryCeiling>(side);
}

}  // namespace wavetank
#endif
