#pragma once

#include <atomic>
#include <future>

#include "modes/modes.hpp"

namespace wavetank {

/// A search for modes on a thread of its own.
class ModeJob {
public:
    ModeJob(Scene scene, ModeRequest request);
    ModeJob(const ModeJob&) = delete;
    ModeJob& operator=(const ModeJob&) = delete;
    /// Waits for the thread, which may be in a long factorisation. To avoid that, cancel it and keep it until it is
    /// done.
    ~ModeJob() { cancel(); }

    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool done() const;
    /// Once, when it is done. Throws what the search threw.
    [[nodiscard]] Modes take() { return result_.get(); }

    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }

private:
    Scene scene_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> progress_ = 0;
    std::future<Modes> result_;  ///< last, so that the thread ends before what it uses
};

}  // namespace wavetank
