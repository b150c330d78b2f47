#include "gui/sound/sound_device.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <fmt/format.h>

#include <string>
#include <utility>

#include "wavetank/error.hpp"

namespace wavetank {

SoundDevice::SoundDevice(Kind kind, int rate, int channels, Exchange exchange, const char* lack)
    : exchange_(std::move(exchange)) {
    SDL_AudioSpec wanted{};
    wanted.freq = rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = static_cast<Uint8>(channels);
    wanted.samples = 1024;
    wanted.userdata = &exchange_;
    wanted.callback = [](void* call, Uint8* bytes, int size) {
        (*static_cast<Exchange*>(call))(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (started) id_ = SDL_OpenAudioDevice(nullptr, kind == Kind::microphone ? 1 : 0, &wanted, nullptr, 0);
    if (id_ == 0) {
        const std::string cause = SDL_GetError();
        if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
        throw Error(fmt::format("{} ({})", lack, cause));
    }
    SDL_PauseAudioDevice(id_, 0);
}

SoundDevice::~SoundDevice() {
    SDL_CloseAudioDevice(id_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void SoundDevice::lock() const {
    SDL_LockAudioDevice(id_);
}

void SoundDevice::unlock() const {
    SDL_UnlockAudioDevice(id_);
}

}  // namespace wavetank
