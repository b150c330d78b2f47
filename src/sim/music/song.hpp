#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/music/audible.hpp"
#include "sim/music/groove.hpp"

namespace wavetank {

/// A sound file and its spectra. It keeps the file's bytes and not its samples, which take ten times the room.
class Song final : public Audible {
public:
    /// Throws an InputError that names `source` and the cause.
    Song(std::string bytes, std::string source);

    /// The scene's, held by its folder; null if it has none. Throws an InputError with the scene's line.
    static std::shared_ptr<const Song> of(const Scene& scene);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] const std::string& source() const { return source_; }
    [[nodiscard]] int rate() const { return rate_; }
    [[nodiscard]] std::int64_t samples() const { return samples_; }
    [[nodiscard]] double duration() const { return static_cast<double>(samples_) / rate_; }

    [[nodiscard]] double loudness(Vec2 band, double time) const override;
    [[nodiscard]] double beat(Vec2 band, double from, double to) const override;

private:
    [[nodiscard]] const Groove& groove(Vec2 band) const;

    std::string bytes_;
    std::string source_;
    int rate_ = 0;
    std::int64_t samples_ = 0;
    std::vector<ThirdsSpectrum> spectra_;
    mutable std::mutex mutex_;
    mutable std::map<Thirds, Groove> grooves_;
};

/// The seconds of video that the scene's song fills from the simulated time `from`. Nothing if it has none left.
std::optional<double> song_seconds(const Scene& scene, double from);

/// A warning if something follows music that the scene does not have, or has skipped.
std::optional<std::string> find_missing_music(const Scene& scene);

/// The bands that the scene's sources and rain follow. None if nothing does.
std::vector<Vec2> followed_bands(const Scene& scene);

}  // namespace wavetank
