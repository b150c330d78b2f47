#include "measure/export.hpp"

#include <cmath>
#include <span>

#include "io/npy.hpp"
#include "measure/prediction.hpp"

namespace wavetank {

void write_field(OutputFile& file, Rect tank, const PatchReader& read) {
    file.write(npy_header(tank.height(), tank.width(), NpyType::float32));
    for (const Rect band : tank.bands()) {
        const Patch patch = read(band);
        file.write(std::as_bytes(std::span(patch.values)));
    }
    file.close();
}

std::vector<Column> screen_table(Simulation& simulation, const PatchReader& intensity) {
    std::vector<Column> columns;
    for (const char* name :
         {"screen", "s", "x", "y", "displacement", "intensity", "predicted_displacement", "predicted_intensity"}) {
        columns.push_back({.name = name});
    }
    const Grid& grid = simulation.problem().grid;
    Predictor predictor(simulation.posed());
    for (const Screen& screen : simulation.scene().screens) {
        const Stations stations = Stations::of(screen, grid.cell);
        const std::vector<double> u =
            displacement_at(simulation.problem(), stations.points, [&](Rect rect) { return simulation.field(rect); });
        const std::vector<double> mean = mean_at(grid, stations.points, intensity);
        std::vector<double> predicted_u = curve_of(
            predictor.theory(screen.predicted_displacement, Theory::Over::line_and_time), stations, simulation.time());
        std::vector<double> predicted_mean =
            curve_of(predictor.theory(screen.predicted_intensity, Theory::Over::line), stations);
        if (screen.fit_height) predicted_mean = scaled_to_fit(predicted_mean, mean);
        predicted_u.resize(u.size(), NAN);
        predicted_mean.resize(u.size(), NAN);
        columns[0].labels.push_back(screen.name);
        const auto number = static_cast<double>(columns[0].labels.size());
        for (std::size_t n = 0; n < u.size(); ++n) {
            const Vec2 point = stations.points[n];
            auto column = columns.begin();
            for (const double value :
                 {number, stations.s[n], point.x, point.y, u[n], mean[n], predicted_u[n], predicted_mean[n]}) {
                (column++)->values.push_back(value);
            }
        }
    }
    return columns;
}

}  // namespace wavetank
