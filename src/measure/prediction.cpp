#include "measure/prediction.hpp"

#include <cmath>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::optional<Theory> Predictor::theory(const std::string& text, Theory::Over over) {
    try {
        if (!trim(text).empty()) return Theory(text, over, *scene_);
    } catch (const InputError& error) {
        if (complaint_.empty()) complaint_ = error.what();
    }
    return std::nullopt;
}

std::vector<double> Predictor::values(std::span<const std::string> texts) {
    std::vector<double> values;
    for (const std::string& text : texts) {
        const std::optional<Theory> value = theory(text, Theory::Over::nothing);
        values.push_back(value ? (*value)() : NAN);
    }
    return values;
}

std::vector<double> curve_of(const std::optional<Theory>& theory, const Stations& stations, double time) {
    std::vector<double> values(theory ? stations.s.size() : 0);
    for (std::size_t n = 0; n < values.size(); ++n) values[n] = (*theory)(stations.s[n], stations.points[n], time);
    return values;
}

std::vector<double> scaled_to_fit(std::vector<double> predicted, std::span<const double> measured) {
    double products = 0;
    double squares = 0;
    for (std::size_t n = 0; n < predicted.size(); ++n) {
        if (!std::isfinite(predicted[n])) continue;
        products += predicted[n] * measured[n];
        squares += predicted[n] * predicted[n];
    }
    if (squares == 0) return predicted;
    for (double& value : predicted) value *= products / squares;
    return predicted;
}

}  // namespace wavetank
