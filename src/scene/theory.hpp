#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/formula.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A prediction: a formula that may use the scene's settings, and may name its steps, as in
///     k = 2*pi * source."left one".frequency / tank.speed; cos(k*s)^2
class Theory {
public:
    /// Its variables: none; x, y and t; s, x and y; or all four.
    enum class Over { nothing, time, line, line_and_time };

    /// Throws an InputError if the text could not be right in any scene.
    static void check(std::string_view text, Over over);

    /// Takes the settings' present values. Throws an InputError that says which is missing.
    Theory(std::string_view text, Over over, const Scene& scene) : Theory(text, over, &scene) {}

    double operator()(double s = 0, Vec2 point = {}, double time = 0) const;

private:
    Theory(std::string_view text, Over over, const Scene* scene);

    Over over_;
    std::vector<Formula> steps_;  ///< each in the variables and the steps before it
};

/// How a formula names a setting of an item: object.barrier.spacing, or object."left wall".spacing.
std::string formula_name(std::string_view kind, std::string_view item, std::string_view key);

/// Makes the predictions, and view.reference, follow an item of a kind such as "source" to its new name.
/// It does not rename the item, and may be called before or after that.
void rename_in_formulas(Scene& scene, std::string_view kind, std::string_view from, std::string_view to);

/// The textbook's predicted_intensity for a screen that has slits between it and a steady source, to be used with
/// fit_height. It follows the slits, the source and the screen as they move.
std::optional<std::string> slits_prediction(const Scene& scene, const Screen& screen);

}  // namespace wavetank
