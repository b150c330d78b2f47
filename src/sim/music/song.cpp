#include "sim/music/song.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/interrupt.hpp"
#include "io/audio.hpp"
#include "io/files.hpp"
#include "io/wav.hpp"
#include "scene/formula.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_song_file = 1U << 30U;
constexpr int longest_song_hours = 2;
constexpr int least_song_rate = 1000;
constexpr int most_song_rate = 768'000;
constexpr int formula_song_rate = 32'000;
/// A rise is greatest this long after the sound's attack.
constexpr double beat_lag = 0.015;
/// Keeps beats off round times, where rounding could put one in two steps, or in neither.
constexpr double beat_nudge = 1e-5 / pi;

double time_of_beat(const Groove::Beat& beat) {
    return std::max(static_cast<double>(beat.spectrum) / spectra_a_second - beat_lag, 0.0) + beat_nudge;
}

std::string formula_sound(const Music& music) {
    const Formula formula(music.formula, Formula::Of::time);
    std::vector<float> samples(std::lround(music.duration * formula_song_rate));
    for (std::size_t n = 0; n < samples.size(); ++n) {
        if (n % formula_song_rate == 0) throw_if_interrupted();
        const double time = static_cast<double>(n) / formula_song_rate;
        const double value = formula(time);
        if (std::isnan(value)) throw InputError(fmt::format("the formula is NaN (not a number) at t = {:g}", time));
        samples[n] = static_cast<float>(std::clamp(value, -1.0, 1.0));
    }
    return wav_bytes(samples, formula_song_rate);
}

/// Whether a band ever gets loud enough to show, from a time of the song on.
bool sounds_in(const Song& song, Vec2 band, double from) {
    constexpr double least_loudness = 0.05;
    const std::int64_t end = std::llround(song.duration() * spectra_a_second);
    for (std::int64_t n = std::llround(from * spectra_a_second); n <= end; ++n) {
        if (song.loudness(band, static_cast<double>(n) / spectra_a_second) > least_loudness) return true;
    }
    return false;
}

bool channels_cancel(const Song& song) {
    constexpr float least_difference = 0.01F;
    StereoReader reader(song.bytes(), song.source());
    for (auto block = reader.read(); !block.empty(); block = reader.read()) {
        throw_if_interrupted();
        for (std::size_t n = 0; n + 1 < block.size(); n += 2) {
            if (std::abs(block[n] - block[n + 1]) > least_difference) return true;
        }
    }
    return false;
}

/// Why the song gives a follower nothing, if it does not.
std::optional<std::string> why_unheard(const Song& song, const Music& music, Follow follow, Vec2 band) {
    if (follow == Follow::none) return std::nullopt;
    const double from = music.repeat ? 0 : music.skip;
    if (follow == Follow::beats ? song.beat(band, from, infinity) > 0 : sounds_in(song, band, from))
        return std::nullopt;
    if (!sounds_in(song, audible_band, 0)) {
        return channels_cancel(song) ? "the music's left and right channels cancel, and it is their sum that is "
                                       "followed; save one of them as mono"
                                     : "the music is silent";
    }
    if (!sounds_in(song, audible_band, from)) return "the music is silent after music.skip";
    if (band.x >= audible_band.y || !sounds_in(song, band, from))
        return fmt::format("the music has next to no sound in its band, from {:g} to {:g} Hz", band.x, band.y);
    return fmt::format("the music has no beats from {:g} to {:g} Hz; try another band, or follow its loudness", band.x,
                       band.y);
}

std::optional<std::string> find_still_follower(const Scene& scene, const Song& song) {
    for (const Source& source : scene.sources) {
        if (source.is_hull()) continue;
        if (const auto cause = why_unheard(song, scene.music, source.follow, source.band))
            return fmt::format("source \"{}\" stays still, as {}", shortened(source.name), *cause);
    }
    if (const auto cause = why_unheard(song, scene.music, scene.rain.follow, scene.rain.band))
        return fmt::format("no rain falls, as {}", *cause);
    return std::nullopt;
}

}  // namespace

Song::Song(std::string bytes, std::string source) : bytes_(std::move(bytes)), source_(std::move(source)) {
    if (!is_audio(bytes_))
        throw InputError(
            fmt::format("{}: a song is a WAV, MP3, FLAC, Ogg or AIFF file; save it as one of those", source_));
    StereoReader reader(bytes_, source_);
    rate_ = reader.rate();
    if (rate_ < least_song_rate || rate_ > most_song_rate) {
        throw InputError(fmt::format("{}: it has {} samples a second, but a song has from {} to {}", source_, rate_,
                                     least_song_rate, most_song_rate));
    }
    Spectrograph spectrograph(rate_);
    std::vector<float> mono;
    for (auto block = reader.read(); !block.empty(); block = reader.read()) {
        throw_if_interrupted();
        mono.resize(block.size() / 2);
        for (std::size_t n = 0; n < mono.size(); ++n) mono[n] = (block[2 * n] + block[2 * n + 1]) / 2;
        spectrograph.add(mono, spectra_);
        samples_ += std::ssize(mono);
        if (duration() > longest_song_hours * 3600)
            throw InputError(fmt::format("{}: the song is over {} hours long", source_, longest_song_hours));
    }
    reader.require_whole(samples_);
    spectrograph.finish(spectra_);
    spectra_.shrink_to_fit();
}

std::shared_ptr<const Song> Song::of(const Scene& scene) {
    const Music& music = scene.music;
    if (!music.plays()) return nullptr;
    try {
        if (music.file.empty()) {
            return *scene.folder.hold(music.formula, fmt::format("song of {} s", music.duration), [&] {
                return std::make_shared<const Song>(formula_sound(music), "the formula");
            });
        }
        return *scene.folder.hold(music.file, "song", [&] {
            const std::filesystem::path file = scene.folder / music.file;
            return std::make_shared<const Song>(read_file(file, largest_song_file), file.string());
        });
    } catch (const InputError& error) {
        music.where.fail(fmt::format("the music cannot be played: {}", error.what()));
    }
}

const Groove& Song::groove(Vec2 band) const {
    const Thirds thirds = Thirds::covering(band);
    const std::scoped_lock lock(mutex_);
    if (const auto known = grooves_.find(thirds); known != grooves_.end()) return known->second;
    return grooves_.emplace(thirds, Groove::of(spectra_, thirds, Groove::Hearing::recorded)).first->second;
}

double Song::loudness(Vec2 band, double time) const {
    if (time < 0 || time >= duration()) return 0;
    const std::vector<float>& values = groove(band).loudness;
    const double place = time * spectra_a_second;
    const auto value = [&](double at) -> double {
        return values[std::min(static_cast<std::size_t>(at), values.size() - 1)];
    };
    return std::lerp(value(place), value(place + 1), place - std::floor(place));
}

double Song::beat(Vec2 band, double from, double to) const {
    const std::vector<Groove::Beat>& beats = groove(band).beats;
    double strongest = 0;
    for (auto next = std::ranges::lower_bound(beats, from, {}, time_of_beat);
         next != beats.end() && time_of_beat(*next) < to; ++next)
        strongest = std::max(strongest, next->strength);
    return strongest;
}

std::optional<double> song_seconds(const Scene& scene, double from) {
    const std::shared_ptr<const Song> song = Song::of(scene);
    if (!song) return std::nullopt;
    if (scene.music.repeat) return song->duration();
    const double left = song->duration() - scene.music.skip - from / scene.view.time_scale;
    return left > 0 ? std::optional(left) : std::nullopt;
}

std::vector<Vec2> followed_bands(const Scene& scene) {
    std::vector<Vec2> bands;
    for (const Source& source : scene.sources) {
        if (source.follow != Follow::none && !source.is_hull()) bands.push_back(source.band);
    }
    if (scene.rain.follow != Follow::none) bands.push_back(scene.rain.band);
    return bands;
}

std::optional<std::string> find_missing_music(const Scene& scene) {
    if (scene.music.plays() && !song_seconds(scene, 0)) {
        return fmt::format("music.skip is {:g} s, but the song is only {:.4g} s long", scene.music.skip,
                           Song::of(scene)->duration());
    }
    if (followed_bands(scene).empty()) return std::nullopt;
    if (scene.music.plays()) return find_still_follower(scene, *Song::of(scene));
    return "there is no music, so whatever follows it stays still; name a song as file under [music]";
}

}  // namespace wavetank
