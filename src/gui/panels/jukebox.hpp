#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "gui/panels/part.hpp"

namespace wavetank {

class Microphone;
class Needle;
class SoundDevice;

/// Whether a file is meant as a song, going by its name. It may still be of a kind that cannot be read.
bool is_song_name(const std::filesystem::path& file);

/// Plays the scene's song in step with the picture, or gives the scene a microphone in its place.
class Jukebox final : public Part {
public:
    explicit Jukebox(Host& host);
    ~Jukebox() override;

    /// Sets the open scene to that song, and starts it again. If that throws, nothing has changed.
    void play(const std::filesystem::path& file);

    void started(bool another_scene) override;
    bool act(Action action) override;
    void update(double seconds) override;
    void draw(Slot slot, Sheet& sheet) override;

private:
    void toggle_microphone();
    void pass_on_microphone();
    void play_along(double seconds);
    void draw_song(Sheet& sheet);

    Host* host_;
    std::unique_ptr<Microphone> microphone_;
    std::int64_t heard_at_ = -1;             ///< the step at which the simulation was last told what it hears
    std::unique_ptr<Needle> needle_;         ///< shared with the thread of the speakers, under their lock
    std::unique_ptr<SoundDevice> speakers_;  ///< declared after needle_, so that they stop first
    std::string silence_;                    ///< why there are none
};

}  // namespace wavetank
