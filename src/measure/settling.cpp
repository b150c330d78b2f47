#include "measure/settling.hpp"

#include <algorithm>
#include <cmath>

#include "measure/rhythm.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// A faint peak may come and go for ever, so only those that are there both times count.
bool peaks_stand_still(std::span<const Match> before, std::span<const Match> now, double scale) {
    bool any = false;
    for (std::size_t n = 0; n < now.size() && before.size() == now.size(); ++n) {
        if (!before[n].measured || !now[n].measured) continue;
        const double moved = std::abs(now[n].measured->place - before[n].measured->place);
        if (moved > Settling::tolerance * (scale > 0 ? scale : std::abs(now[n].predicted))) return false;
        any = true;
    }
    return any || std::ranges::none_of(now, [](const Match& match) { return match.measured.has_value(); });
}

}  // namespace

bool Settling::differs_from(const Scene& scene) const {
    const auto same_line = [](const Screen& a, const Screen& b) { return a.from == b.from && a.to == b.to; };
    return !scene_ || scene.tank != scene_->tank || scene.sources != scene_->sources ||
           !std::ranges::equal(scene.objects, scene_->objects, &Object::acts_like) ||
           !std::ranges::equal(scene.probes, scene_->probes, {}, &Probe::position, &Probe::position) ||
           !std::ranges::equal(scene.screens, scene_->screens, same_line);
}

void Settling::follow(const Scene& scene, double now) {
    if (now >= changed_at_ && !differs_from(scene)) return;
    *this = {};
    scene_ = scene;
    changed_at_ = now;
    double last_start = now;
    for (const Source& source : scene.sources) last_start = std::max(last_start, source.start);
    const double crossing = WaveKind(scene).crossing_time();
    arrival_ = last_start + crossing;
    const Rhythm rhythm = Rhythm::of(scene);
    interval_ = rhythm.periodic ? std::ceil(crossing / 4 / rhythm.period) * rhythm.period : crossing / 2;
    restless_ = scene.rain.rate > 0 || std::ranges::any_of(scene.sources, &Source::moves) ||
                std::ranges::any_of(scene.objects, &Object::moves);
}

void Settling::see(std::span<const Match> matches, double scale, double memory, double now) {
    if (settled(now) || now < arrival_ + memory) return;
    if (restless_) return declare_settled(now);
    if (!seen_.empty() && now >= seen_at_ && now < seen_at_ + interval_) return;
    if (!seen_.empty() && now > seen_at_ && peaks_stand_still(seen_, matches, scale)) declare_settled(now);
    seen_.assign(matches.begin(), matches.end());
    seen_at_ = now;
}

}  // namespace wavetank
