#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace wavetank {

/// The system's speakers or microphone, open for as long as this lives. Locking it keeps `exchange` from running.
class SoundDevice {
public:
    enum class Kind { speakers, microphone };
    /// Fills the samples for the speakers, or takes the microphone's, on a thread of the device's own.
    using Exchange = std::function<void(std::span<float>)>;

    /// Throws an Error that starts with `lack` if there is no such device.
    SoundDevice(Kind kind, int rate, int channels, Exchange exchange, const char* lack);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    void lock() const;
    void unlock() const;

private:
    Exchange exchange_;
    std::uint32_t id_ = 0;
};

}  // namespace wavetank
