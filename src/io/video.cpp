#include "io/video.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "io/encoders.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int max_frame_side = 16'384;
/// Enough to ride out ffmpeg's start-up at 720p. One frame may always wait, however large it is.
constexpr std::size_t max_waiting_bytes = std::size_t{48} << 20;
constexpr std::size_t max_waiting_frames = 12;

std::unique_ptr<FrameSink> open_encoder(const std::filesystem::path& path, VideoFormat format, KillSwitch& stop) {
    std::unique_ptr<FrameSink> encoder = open_numbered_frames(path, format);
    return encoder ? std::move(encoder) : open_ffmpeg(path, format, stop);
}

/// Runs an encoder on a thread of its own, behind a bounded queue.
class BackgroundSink final : public FrameSink {
public:
    BackgroundSink(std::filesystem::path path, VideoFormat format)
        : path_(std::move(path)),
          format_(format),
          frame_bytes_(std::size_t{4} * format.width * format.height),
          capacity_(std::clamp<std::size_t>(max_waiting_bytes / frame_bytes_, 1, max_waiting_frames)),
          encoder_(open_encoder(path_, format, stop_)),
          worker_([this] { work(); }) {}

    ~BackgroundSink() override { end(format_.live && !empty_ ? Ending::finish : Ending::discard); }

    void add(Image frame) override {
        const std::size_t values = format_.channels == Channels::gray ? 4 * frame.gray.size() : frame.rgba.size();
        if (frame.width != format_.width || frame.height != format_.height || values != frame_bytes_) {
            throw Error(fmt::format("{}: a {}x{} frame does not fit a {}x{} video", path_.string(), frame.width,
                                    frame.height, format_.width, format_.height));
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return has_room(); });
        if (failure_) std::rethrow_exception(failure_);
        if (ending_ != Ending::not_yet) throw Error(fmt::format("{}: the video is already finished", path_.string()));
        waiting_.push_back(std::move(frame));
        empty_ = false;
        changed_.notify_all();
    }

    void add_sound(std::span<const float> samples, int rate) override {
        if (encoder_) encoder_->add_sound(samples, rate);  // the worker looks at the sound only after the last frame
    }

    void finish() override {
        end(empty_ ? Ending::discard : Ending::finish);
        if (empty_) throw Error(fmt::format("{}: nothing was written, as the video has no frames", path_.string()));
        if (failure_) std::rethrow_exception(failure_);
    }

    std::optional<std::string> take_note() override {
        const std::scoped_lock lock(mutex_);
        return std::exchange(note_, {});
    }

    bool wait_for_room(double seconds) override {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return has_room(); });
    }

    bool wait_for_end(double seconds) override {
        std::unique_lock lock(mutex_);
        ending_ = empty_ ? Ending::discard : Ending::finish;
        changed_.notify_all();
        return changed_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return ended_; });
    }

private:
    enum class Ending { not_yet, finish, discard };

    [[nodiscard]] bool has_room() const { return failure_ || waiting_.size() < capacity_; }

    void end(Ending ending) {
        if (!worker_.joinable()) return;
        {
            const std::scoped_lock lock(mutex_);
            ending_ = ending;
            changed_.notify_all();
        }
        if (ending == Ending::discard) stop_.press();
        worker_.join();
        encoder_.reset();
    }

    void work() {
        std::exception_ptr failure;
        try {
            encode_until_the_end();
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        ended_ = true;
        changed_.notify_all();
    }

    void encode_until_the_end() {
        while (true) {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [this] { return !waiting_.empty() || ending_ != Ending::not_yet; });
            if (ending_ == Ending::discard) return;
            if (waiting_.empty()) break;
            Image frame = std::move(waiting_.front());
            waiting_.pop_front();
            changed_.notify_all();
            lock.unlock();
            encoder_->add(std::move(frame));
            lock.lock();
            if (auto note = encoder_->take_note()) note_ = std::move(note);
        }
        encoder_->finish();
    }

    std::filesystem::path path_;
    VideoFormat format_;
    std::size_t frame_bytes_;
    std::size_t capacity_;
    KillSwitch stop_;
    std::unique_ptr<FrameSink> encoder_;
    bool empty_ = true;

    std::mutex mutex_;  ///< guards waiting_, ending_, ended_, failure_ and note_
    std::condition_variable changed_;
    std::deque<Image> waiting_;
    Ending ending_ = Ending::not_yet;
    bool ended_ = false;
    std::exception_ptr failure_;
    std::optional<std::string> note_;
    std::thread worker_;  ///< declared last, so that it starts when the rest is ready
};

}  // namespace

std::unique_ptr<FrameSink> open_frames(const std::filesystem::path& path, VideoFormat format) {
    if (std::min(format.width, format.height) < 1 || std::max(format.width, format.height) > max_frame_side) {
        throw InputError(fmt::format("{}: the size is {}x{}; each side must be 1 to 16,384 pixels", path.string(),
                                     format.width, format.height));
    }
    if (format.fps < 1) throw InputError(fmt::format("{}: the frame rate must be at least 1", path.string()));
    return std::make_unique<BackgroundSink>(path, format);
}

}  // namespace wavetank
