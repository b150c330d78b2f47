#include "gui/panels/measuring/listener.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "gui/panels/measuring/probe_charts.hpp"
#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

Listener::Listener(std::string probe) : probe_(std::move(probe)) {
    SDL_AudioSpec wanted{};
    wanted.freq = Chord::rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 1024;
    wanted.userdata = &chord_;
    wanted.callback = [](void* chord, Uint8* bytes, int size) {
        static_cast<Chord*>(chord)->fill(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (started) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ == 0) {
        const std::string cause = SDL_GetError();
        if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
        throw Error(fmt::format("there is no sound device to listen with ({})", cause));
    }
    SDL_PauseAudioDevice(device_, 0);
}

Listener::~Listener() {
    SDL_CloseAudioDevice(device_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Listener::update(const Scene& scene, const ProbeLog& log, double seconds, bool paused) {
    constexpr double volume = 0.4;
    constexpr double longest_crossings = 16;
    const auto probe = std::ranges::find(scene.probes, probe_, &Probe::name);
    if (probe == scene.probes.end()) return false;
    pacer_.run(seconds, [&] {
        std::vector<Peak> notes;
        if (!paused && log.all().count > 0) {
            const double now = log.times(log.all()).back();
            const double span = natural_span(scene);
            const ProbeLog::Rows rows =
                log.between(now - (span < infinity ? span : longest_crossings * WaveKind(scene).crossing_time()), now);
            notes =
                ear_.notes(log.times(rows), log.values(static_cast<std::size_t>(probe - scene.probes.begin()), rows));
        }
        for (Peak& note : notes) note.height *= volume;
        SDL_LockAudioDevice(device_);
        chord_.play(notes);
        SDL_UnlockAudioDevice(device_);
    });
    return true;
}

}  // namespace wavetank
