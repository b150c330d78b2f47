#include "render/presenter/display.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {
namespace {

template <class Read, class Write>
void resample(Rect rect, int width, int height, Read read, Write write) {
    if (width == rect.width() && height == rect.height()) {
        for_each_cell(rect, [&](int i, int j) { write(read(i, j)); });
        return;
    }
    for (int y = 0; y < height; ++y) {
        const auto [row, up] = cell_under(y, height, rect.height());
        for (int x = 0; x < width; ++x) {
            const auto [column, right] = cell_under(x, width, rect.width());
            const int i = rect.x0 + column;
            const int j = rect.y0 + row;
            write((read(i, j) * (1 - right) + read(i + 1, j) * right) * (1 - up) +
                  (read(i, j + 1) * (1 - right) + read(i + 1, j + 1) * right) * up);
        }
    }
}

}  // namespace

ColorScale scale_of(Display display) {
    if (display == Display::displacement) return ColorScale::diverging;
    return display == Display::phase ? ColorScale::cyclic : ColorScale::sequential;
}

DisplayEnds ends_of(Display display, double range) {
    const double intensity = std::max(range * range / 2, 1e-35);
    switch (display) {
        case Display::intensity: return {0, intensity};
        case Display::decibels: {
            const double top = std::round(100 * std::log10(intensity)) / 10;
            return {top - decibel_span, top};
        }
        case Display::amplitude: return {0, range};
        case Display::phase: return {-180, 180};
        default: return {-range, range};
    }
}

void sample_means(const RunningMeans& means, Display display, double floor, int width, std::span<float> texels) {
    const int height = static_cast<int>(texels.size() / width / (display == Display::phase ? 2 : 1));
    float* out = texels.data();
    const RunningMeans::Values values = means.values();
    if (display == Display::intensity || display == Display::decibels) {
        const auto lowest = static_cast<float>(floor);
        const auto read = [&](int i, int j) { return values.intensity(i, j); };
        resample(means.rect(), width, height, read, [&](float value) {
            *out++ = display == Display::intensity ? value : std::max(10 * std::log10(value) - lowest, 0.0F);
        });
        return;
    }
    const auto read = [&](int i, int j) { return values.phasor(i, j); };
    resample(means.rect(), width, height, read, [&](std::complex<float> value) {
        if (display == Display::phase) *out++ = value.real();
        *out++ = display == Display::phase ? value.imag() : std::abs(value);
    });
}

}  // namespace wavetank
