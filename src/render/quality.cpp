#include "render/quality.hpp"

#include <algorithm>

namespace wavetank {
namespace {

// Low and medium fit as many cubes as each other, or the count would blink whenever the governor tried medium.
// clang-format off
constexpr std::array<Quality, 6> quality_levels{{
    // name     mesh shadow object cubes fitted field rays lens bicubic edges scale
    {"lowest",    64,   128,   512,   48,    48,  192, 112,   0, false, false, 0.6},
    {"low",       80,   160,   768,   64,    80,  256, 144,   0, false, false, 1},
    {"medium",   104,   192,   768,   64,    80,  320, 176,   0, false, true,  1},
    {"high",     192,   384,  1024,  128,   128,  512, 288,  16, true,  true,  1},
    {"higher",   320,   640,  1024,  256,   256, 1024, 512,  32, true,  true,  1.5},
    {"best",     512,  1024,  2048, 1024,   256, 4096, 768,  48, true,  true,  2},
}};
// clang-format on

constexpr int top_level = static_cast<int>(quality_levels.size()) - 1;
constexpr int warm_up_frames = 2;  // these compile shaders and fill caches
constexpr int trial_frames = 120;
constexpr int max_patience = 60 * 64;
constexpr double easy_load = 0.68;
constexpr int medium_level = 2;

}  // namespace

std::span<const Quality> Quality::levels() {
    return quality_levels;
}

QualityGovernor::QualityGovernor(bool software) : software_(software) {}

int QualityGovernor::first_guess(ViewMode mode) const {
    if (!software_) return mode == ViewMode::flat ? top_level : top_level - 1;
    return medium_level;
}

const Quality& QualityGovernor::quality(ViewMode mode) const {
    const auto found = ladders_.find(mode);
    return quality_levels.at(found == ladders_.end() ? first_guess(mode) : found->second.level);
}

void QualityGovernor::Ladder::move_to(int new_level) {
    level = std::clamp(new_level, 0, top_level);
    frames = 0;
    easy_frames = 0;
    climbed_at = 0;
}

void QualityGovernor::record(ViewMode mode, double seconds, double budget) {
    if (!ladders_.contains(mode)) {
        ladders_[mode] = {.level = first_guess(mode), .easy = std::vector(quality_levels.size(), easy_load)};
    }
    Ladder& ladder = ladders_[mode];
    std::ranges::rotate(ladder.loads, ladder.loads.begin() + 1);
    ladder.loads.back() = seconds / std::max(budget, 1e-6);
    ladder.frames = std::min(ladder.frames + 1, trial_frames);
    if (ladder.frames < warm_up_frames + std::ssize(ladder.loads)) return;

    // The median, so that a lone hiccup changes nothing.
    auto sorted = ladder.loads;
    std::ranges::sort(sorted);
    const double load = sorted[sorted.size() / 2];

    // The levels below medium save nothing in the flat view.
    // The lowest level is blurred, so the budget's room for hiccups is used up first.
    if (load > (ladder.level == 1 ? 1.15 : 1) && ladder.level > (mode == ViewMode::flat ? medium_level : 0)) {
        // A step up that failed is tried again only when drawing has become clearly cheaper.
        if (ladder.climbed_at > 0 && ladder.frames < trial_frames) {
            ladder.easy.at(ladder.level - 1) = ladder.climbed_at * std::min(0.7, 0.9 / load);
            ladder.patience = std::min(2 * ladder.patience, max_patience);
        }
        const bool far_off = load > 4 && ladder.climbed_at == 0 && mode != ViewMode::flat;
        ladder.move_to(ladder.level - (far_off ? 2 : 1));
        return;
    }
    ladder.easy_frames = load < ladder.easy.at(ladder.level) && ladder.level < top_level ? ladder.easy_frames + 1 : 0;
    if (ladder.easy_frames >= ladder.patience) {
        ladder.move_to(ladder.level + 1);
        ladder.climbed_at = load;
    }
}

}  // namespace wavetank
