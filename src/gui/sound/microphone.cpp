#include "gui/sound/microphone.hpp"

#include <mutex>

namespace wavetank {
namespace {

constexpr int microphone_rate = 48'000;

}  // namespace

Microphone::Microphone()
    : sound_(microphone_rate),
      device_(
          SoundDevice::Kind::microphone, microphone_rate, 1,
          [this](std::span<float> samples) {
              if (heard_.size() > microphone_rate) heard_.clear();  // nobody is asking
              heard_.insert(heard_.end(), samples.begin(), samples.end());
          },
          "there is no microphone to listen to") {}

std::shared_ptr<const Audible> Microphone::take(std::span<const Vec2> bands, double time) {
    std::vector<float> samples;
    {
        const std::scoped_lock lock(device_);
        samples.swap(heard_);
    }
    sound_.add(samples);
    return sound_.take(bands, time);
}

}  // namespace wavetank
