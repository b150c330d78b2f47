#include "cli/bench/contender.hpp"

namespace wavetank {
namespace {

/// The usual browser demo. The build keeps it scalar, as a script engine would.
class VelocityForm final : public Contender {
public:
    explicit VelocityForm(int side) : side_(side), u_(random_field(side)), v_(u_.size()) {}

    void advance(int steps) override {
        constexpr float stiffness = 0.5F;
        constexpr float decay = 0.999F;
        const std::size_t side = side_;
        float* u = u_.data();
        float* v = v_.data();
        for (int step = 0; step < steps; ++step) {
            for (std::size_t y = 1; y + 1 < side; ++y) {
                for (std::size_t n = y * side + 1; n + 1 < (y + 1) * side; ++n) {
                    v[n] = decay * (v[n] + stiffness * (u[n - 1] + u[n + 1] + u[n - side] + u[n + side] - 4 * u[n]));
                }
            }
            for (std::size_t n = 0; n < side * side; ++n) u[n] += v[n];
        }
    }

    std::vector<float> field() override { return u_; }

private:
    int side_;
    std::vector<float> u_;
    std::vector<float> v_;
};

}  // namespace

std::unique_ptr<Contender> scalar_velocity_form(int side) {
    return std::make_unique<VelocityForm>(side);
}

}  // namespace wavetank
