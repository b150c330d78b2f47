#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gui/panels/measuring/chart.hpp"
#include "measure/prediction.hpp"
#include "measure/shown_simulation.hpp"

namespace wavetank {

/// Reads a screen of a scene as it is now. Make another when the scene changes. Findings on their way share it.
class ScreenReader : public std::enable_shared_from_this<ScreenReader> {
public:
    /// A hidden theory still chooses what is measured, but none of it is shown.
    ScreenReader(const Scene& scene, Screen screen, bool theory_hidden = false);

    /// Waves below the amplitude `faint` are not read out.
    [[nodiscard]] Later<Findings> intensity(const ShownSimulation& simulation, double faint) const;
    [[nodiscard]] Later<Chart> displacement(ShownSimulation& simulation) const;

private:
    [[nodiscard]] Chart empty_chart(std::string key, const std::string& title, std::string unit) const;
    [[nodiscard]] Findings findings_in(Chart empty, const std::vector<double>& mean, double faint) const;
    void compare_minima(Findings& findings, const std::vector<double>& mean) const;
    void compare(Findings& findings, const std::vector<Peak>& peaks) const;

    Screen screen_;
    Stations stations_;
    std::optional<Theory> displacement_theory_;
    std::vector<double> predicted_intensity_;
    std::vector<double> predicted_peaks_;
    std::vector<double> subsidiary_;        ///< the predicted curve's lesser peaks
    std::vector<double> predicted_minima_;  ///< beside its one band, if it has only a central one
    std::string_view off_screen_;           ///< what would test the theory, if the screen holds only a central peak
    std::string complaint_;
    bool theory_hidden_;
};

}  // namespace wavetank
