#pragma once

#include <complex>
#include <memory>

#include "scene/formula.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A source's signal, times its amplitude.
class SignalGenerator {
public:
    explicit SignalGenerator(Source source);

    /// Takes new settings without a jump in phase at `time`.
    void retune(const Source& source, double time);

    /// The imaginary part is the signal. The real part is a quarter of a period ahead, where there is a carrier.
    /// Throws an InputError where a formula gives no usable number.
    [[nodiscard]] std::complex<double> at(double time) const;

    [[nodiscard]] const Source& source() const { return source_; }

private:
    [[nodiscard]] double burst_at(double age) const;
    [[nodiscard]] double cycles_after(double age) const;
    [[nodiscard]] double burst_length() const;
    [[nodiscard]] std::complex<double> burst(double age, double slip, double until_stop) const;

    Source source_;
    std::shared_ptr<const Formula> formula_;
    double slip_ = 0;  ///< cycles that changes of frequency have added to one burst
    double slipped_burst_ = 0;
};

/// Where a point of a source, given at time 0, has moved to.
Vec2 moved(const Source& source, Vec2 point, double time);

}  // namespace wavetank
