#include "gui/panels/measuring/chord_player.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <fmt/format.h>

#include "wavetank/error.hpp"

namespace wavetank {

ChordPlayer::ChordPlayer() {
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

ChordPlayer::~ChordPlayer() {
    SDL_CloseAudioDevice(device_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void ChordPlayer::play(std::span<const Peak> notes) {
    SDL_LockAudioDevice(device_);
    chord_.play(notes);
    SDL_UnlockAudioDevice(device_);
}

}  // namespace wavetank
