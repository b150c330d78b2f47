#include "measure/host_means.hpp"

namespace wavetank {

void HostMeans::seed(Solver& solver, const MeanSeed& seed) {
    const bool squared = seed.channel == MeanChannel::squares;
    for (const Rect band : rect_.bands()) {
        const Patch u = solver.read(Plane::current, band);
        const Patch p = solver.read(Plane::past, band);
        for (std::size_t plane = 0; plane < seed.weights.size(); ++plane) {
            const auto [a, b, c] = seed.weights.at(plane);
            float* out = &slot(seed.channel).value().at(plane).at(band.x0, band.y0);
            for (std::size_t n = 0; n < u.values.size(); ++n) {
                const float y = u.values[n];
                const float x = ((y - p.values[n]) - seed.versine * y) * seed.cosecant;
                out[n] = squared ? a * x * x + b * x * y + c * y * y : a * x + b * y;
            }
        }
    }
}

void HostMeans::add(Solver& solver, std::span<const MeanSample> samples) {
    for (const Rect band : rect_.bands()) {
        const Patch patch = solver.read(Plane::current, band);
        const float* u = patch.values.data();
        for (const MeanSample sample : samples) {
            MeanPlanes& planes = slot(sample.channel).value();
            float* first = &planes[0].at(band.x0, band.y0);
            float* second = &planes[1].at(band.x0, band.y0);
            float* mean = &planes[2].at(band.x0, band.y0);
            for (std::size_t n = 0, count = band.area(); n < count; ++n) {
                const float input = u[n] * (sample.square * u[n] + sample.linear) + MeanSample::negligible;
                first[n] += sample.share * (input - first[n]);
                second[n] += sample.share * (first[n] - second[n]);
                mean[n] = sample.scale * (sample.of_input * input + sample.of_first * first[n] + second[n]);
            }
        }
    }
}

Later<std::vector<float>> HostMeans::gather(MeanChannel channel, std::span<const Place> cells) {
    const Patch& plane = mean(channel);
    std::vector<float> values;
    values.reserve(cells.size());
    for (const auto [i, j] : cells) values.push_back(plane.at(i, j));
    return Later(std::move(values));
}

}  // namespace wavetank
