#include "export/soundtrack.hpp"

#include <cmath>
#include <utility>

namespace wavetank {

std::size_t Soundtrack::samples_in(std::int64_t frame) const {
    // Each frame's start is worked out afresh, so that no rounding builds up.
    const auto start = [&](std::int64_t number) { return std::llround(static_cast<double>(number) * rate_ / fps_); };
    return static_cast<std::size_t>(start(frame + 1) - start(frame));
}

void Soundtrack::show(const Simulation& simulation, double time) {
    const Accompaniment& music = simulation.music();
    const bool plays = music.song() && !music.live();
    if (plays && rate_ == 0) rate_ = music.song()->rate();
    const auto start = std::llround(std::min(music.played(time), 1e7) * rate_);
    const auto count = static_cast<std::int64_t>(samples_in(frames_));
    const auto follows_on = [&](const Deck& deck) { return deck.next && 2 * std::abs(start - *deck.next) <= count; };
    // When a cross-fade is over, its second picture is the only one.
    if (shown_ == 0 && !follows_on(decks_[0]) && follows_on(decks_[1])) std::swap(decks_[0], decks_[1]);
    Deck& deck = decks_.at(shown_++);
    deck.sound.assign(2 * count, 0);
    // A picture that stands still, crawls or jumps is silent.
    const bool sounds = plays && (!deck.next || follows_on(deck));
    const std::int64_t first = follows_on(deck) ? deck.next.value_or(start) : start;
    deck.next = plays ? std::optional(first + count) : std::nullopt;
    if (!sounds) return;
    if (!deck.reader || !deck.reader->plays(music.song(), simulation.scene().music))
        deck.reader = std::make_unique<SongReader>(music.song(), simulation.scene().music, rate_);
    deck.reader->fill(first, deck.sound);
}

void Soundtrack::write(FrameSink& sink, double share) {
    const bool fades = std::exchange(shown_, 0) == 2;
    const std::int64_t frame = frames_++;
    if (rate_ == 0) return;
    for (; frames_written_ < frame; ++frames_written_)
        sink.add_sound(std::vector<float>(2 * samples_in(frames_written_)), rate_);
    std::vector<float>& sound = decks_[0].sound;
    for (std::size_t n = 0; fades && n < sound.size(); ++n) {
        const double mix = std::lerp(share_, share, static_cast<double>(n) / static_cast<double>(sound.size()));
        sound[n] = std::lerp(sound[n], decks_[1].sound[n], static_cast<float>(mix));
    }
    share_ = fades ? share : 0;
    if (!fades) decks_[1].next.reset();
    sink.add_sound(sound, rate_);
    ++frames_written_;
}

}  // namespace wavetank
