#include "gui/panels/measuring/peak_labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "gui/widgets/overlays/pen.hpp"
#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_peak_labels = 48;

/// The line that ties a label to its peak.
std::array<ImVec2, 2> leader_of(ImVec2 peak, Area label, float unit) {
    return {peak - ImVec2(0, 3 * unit),
            ImVec2(std::clamp(peak.x, label.low.x + 3 * unit, label.high.x - 3 * unit), label.high.y - unit)};
}

}  // namespace

PeakLabels::PeakLabels(Plotter& plotter, Area area)
    : plotter_(&plotter), area_(area), skyline_(static_cast<std::size_t>(area.width()) + 2, area.high.y) {}

void PeakLabels::keep_above(std::span<const ImVec2> curve) {
    const auto column = [&](float x) { return std::lround(std::clamp(x - area_.low.x, 0.0F, area_.width())); };
    for (std::size_t n = 1; n < curve.size(); ++n) {
        const ImVec2 from = curve[n - 1];
        const ImVec2 to = curve[n];
        const auto first = column(from.x);
        const auto last = column(to.x);
        for (auto k = first; k <= last; ++k) {
            const float share = first < last ? static_cast<float>(k - first) / static_cast<float>(last - first) : 1;
            skyline_[k] = std::min(skyline_[k], std::lerp(from.y, to.y, share));
        }
    }
}

void PeakLabels::add(ImVec2 peak, std::string text, ImU32 color, bool first) {
    if (peak.x >= area_.low.x && peak.x <= area_.high.x) labels_.push_back({peak, std::move(text), color, first});
}

std::optional<Area> PeakLabels::lowest_place(const Label& label, float left, ImVec2 size) const {
    if (left < area_.low.x || left + size.x > area_.high.x) return std::nullopt;
    const float unit = plotter_->gui().scale();
    const auto start = skyline_.begin() + std::lround(left - area_.low.x);
    const float curves = *std::min_element(start, start + static_cast<std::ptrdiff_t>(size.x) + 1) - 3 * unit;
    // Beside its peak it may stand level with it. The top of a peak may be out of the picture.
    const float bottom = std::min(curves, std::max(label.peak.y + size.y / 2, area_.low.y + size.y));
    Area place{{left, bottom - size.y}, {left + size.x, bottom}};
    const auto blocks = [&](const Placed& other) {
        const auto [foot, head] = leader_of(other.peak, other.area, unit);
        return overlap(place, other.area) || crosses(foot, head, place);
    };
    for (const Placed& other : taken_) {  // from the lowest up
        if (blocks(other)) place = {{left, other.area.low.y - size.y}, {left + size.x, other.area.low.y}};
    }
    const std::array leader = leader_of(label.peak, place, unit);
    const auto struck = [&](const Placed& other) { return blocks(other) || crosses(leader[0], leader[1], other.area); };
    if (place.low.y < area_.low.y - unit / 2 || std::ranges::any_of(taken_, struck)) return std::nullopt;
    return place;
}

std::optional<Area> PeakLabels::best_place(const Label& label) const {
    const float unit = plotter_->gui().scale();
    const ImVec2 size = text_size(plotter_->gui().font(Font::small), label.text) + ImVec2(4, -2) * unit;
    const float beside = size.x / 2 + 4 * unit;
    std::optional<Area> best;
    float least = 0;
    for (const float shift : {0.0F, 0.3F * size.x, -0.3F * size.x, beside, -beside}) {
        const std::optional<Area> place = lowest_place(label, label.peak.x + shift - size.x / 2, size);
        if (!place) continue;
        // Over a lower peak, it would leave no way up for that one's label.
        const auto roofed = [&](const Label& other) {
            return other.peak.y > label.peak.y && std::abs(other.peak.x - label.peak.x) >= 2 * unit &&
                   other.peak.x > place->low.x && other.peak.x < place->high.x;
        };
        const float penalty = std::ranges::any_of(labels_, roofed) ? 2 * size.y : 0;
        const float distance = std::max(label.peak.y - place->high.y, 0.0F) + 0.7F * std::abs(shift) + penalty;
        if (best && distance >= least) continue;
        best = place;
        least = distance;
    }
    return best;
}

void PeakLabels::paint() {
    const float unit = plotter_->gui().scale();
    std::ranges::sort(labels_, {}, [](const Label& label) { return std::pair(!label.first, label.peak.y); });
    labels_.resize(std::min(labels_.size(), most_peak_labels));
    for (auto label = labels_.begin(); label != labels_.end(); ++label) {
        // Several probes often hear one frequency.
        const auto repeats = [&](const Label& other) {
            return other.color == label->color && std::abs(other.peak.x - label->peak.x) < 2 * unit;
        };
        const auto place = std::any_of(labels_.begin(), label, repeats) ? std::nullopt : best_place(*label);
        if (!place) continue;
        plotter_->text(Font::small, place->center(), {0.5, 0.5}, label->color, label->text);
        if (label->peak.y - place->high.y > 9 * unit)
            plotter_->line(leader_of(label->peak, *place, unit), {label->color & 0x80FFFFFFU, 0.7F * unit, {}});
        taken_.push_back({label->peak, *place});
        std::ranges::sort(taken_, std::greater(), [](const Placed& placed) { return placed.area.high.y; });
    }
}

}  // namespace wavetank
