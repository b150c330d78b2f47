#include "gui/widgets/overlays/fringes.hpp"

#include <algorithm>
#include <utility>

#include "color/palette.hpp"
#include "gui/widgets/paint.hpp"
#include "measure/profile.hpp"

namespace wavetank {

Lamp lamp_of(const Scene& scene, double dim) {
    return {palette_of(scene).wavelength, std::max({dim, 0.05 * scene.view.range * scene.view.range, 1e-36})};
}

std::vector<ImU32> fringe_colors(Lamp lamp, std::span<const double> intensities) {
    constexpr std::size_t most_colors = 1024;
    constexpr std::size_t levels = 128;
    if (intensities.empty()) return {};
    // Evenly spaced in amplitude, which is about how the eye spaces them.
    const Palette palette{Colormap::wavelength, lamp.wavelength};
    std::array<ImU32, levels + 1> shades{};
    for (std::size_t n = 0; n <= levels; ++n) {
        const double amplitude = static_cast<double>(n) / levels;
        shades.at(n) = to_imgui(colormap_color(palette, amplitude * amplitude, ColorScale::sequential));
    }
    const double brightest = std::max(std::ranges::max(intensities), lamp.dim);
    std::vector<ImU32> colors(std::min(intensities.size(), most_colors));
    for (std::size_t n = 0; n < colors.size(); ++n) {
        const double share =
            intensities[n * (intensities.size() - 1) / std::max<std::size_t>(colors.size() - 1, 1)] / brightest;
        colors[n] = shades.at(share > 0 ? std::lround(levels * std::sqrt(std::min(share, 1.0))) : 0);
    }
    return colors;
}

void Fringes::update(const ShownSimulation& simulation, double range, bool waits) {
    constexpr std::size_t most_lit = 12;
    constexpr double dimmest = 1e-3;  // as a share of the range's square
    const Scene& scene = simulation.scene();
    if (!scene.tank.is_light() || simulation.means() == nullptr || scene.screens.size() > most_lit) {
        *this = {};
        return;
    }
    for (std::size_t n = coming_.size(); n < scene.screens.size(); ++n) {
        const Stations stations = Stations::of(scene.screens[n], scene.tank.cell());
        coming_.push_back(intensity_later(simulation.problem().grid, stations.points, *simulation.means()));
    }
    if (!waits && !std::ranges::all_of(coming_, [](const auto& means) { return means.ready(); })) return;
    colors_.clear();
    for (auto& means : std::exchange(coming_, {}))
        colors_.push_back(fringe_colors(lamp_of(scene, dimmest * range * range), std::move(means).take()));
}

std::span<const ImU32> Fringes::on_screen(std::size_t number) const {
    return number < colors_.size() ? std::span(colors_[number]) : std::span<const ImU32>();
}

void paint_fringes(ImDrawList& list, ImVec2 from, ImVec2 to, ImVec2 side, std::span<const ImU32> colors) {
    if (colors.size() < 2) return;
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const int pieces = static_cast<int>(colors.size()) - 1;
    list.PrimReserve(6 * pieces, 6 * pieces);
    for (int n = 0; n < pieces; ++n) {
        for (const auto& [step, way] : {std::pair{0, -1.0F}, {0, 1.0F}, {1, 1.0F}, {0, -1.0F}, {1, 1.0F}, {1, -1.0F}}) {
            const ImVec2 middle = from + (to - from) * (static_cast<float>(n + step) / static_cast<float>(pieces));
            list.PrimVtx(middle + side * way, white, colors[n + step]);
        }
    }
}

}  // namespace wavetank
