#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "measure/profile.hpp"
#include "scene/theory.hpp"

namespace wavetank {

/// Works out a scene's predictions. One that names a missing setting gives no values, and leaves a complaint.
class Predictor {
public:
    explicit Predictor(const Scene& scene) : scene_(&scene) {}

    /// Nothing for an empty text.
    [[nodiscard]] std::optional<Theory> theory(const std::string& text, Theory::Over over);
    /// One for each text, and NaN where it has no value.
    [[nodiscard]] std::vector<double> values(std::span<const std::string> texts);
    /// The first thing that was missing, or nothing.
    [[nodiscard]] const std::string& complaint() const { return complaint_; }

private:
    const Scene* scene_;
    std::string complaint_;
};

/// Empty without a theory.
std::vector<double> curve_of(const std::optional<Theory>& theory, const Stations& stations, double time = 0);

/// The predicted curve times the factor that brings it nearest to the measured one, by least squares.
std::vector<double> scaled_to_fit(std::vector<double> predicted, std::span<const double> measured);

}  // namespace wavetank
