#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace wavetank {

/// How many cores this process may use, going by its affinity and its container's quota.
int usable_cores();

/// Threads that share out numbered tasks, and sleep when there are none.
class Workers {
public:
    /// `threads` includes the caller's.
    explicit Workers(int threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] int threads() const { return static_cast<int>(threads_.size()) + 1; }

    /// Runs task(0) to task(count − 1), which must not throw. The caller takes tasks too, and never waits for a
    /// thread that has not taken one, so a core that is busy elsewhere only costs its own share.
    void run(int count, const std::function<void(int)>& task);

private:
    void serve();
    void take_tasks(std::unique_lock<std::mutex>& lock, bool from_front);

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable done_;
    const std::function<void(int)>* task_ = nullptr;
    int front_ = 0;
    int back_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::atomic<unsigned> round_ = 0;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace wavetank
