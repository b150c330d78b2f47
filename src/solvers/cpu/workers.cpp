#include "solvers/cpu/workers.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <system_error>

#ifdef __linux__
#include <sched.h>
#endif

namespace wavetank {
namespace {

/// Waking a thread takes about as long as the gap between two sweeps, so wait that long before sleeping.
template <class Ready>
void linger(Ready ready) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (!ready() && std::chrono::steady_clock::now() < end) {
    }
}

}  // namespace

int usable_cores() {
    int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
    double quota = 0;
    double period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) {
        cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
    }
#endif
    return std::max(cores, 1);
}

Workers::Workers(int threads) {
    try {
        for (int n = 1; n < threads; ++n) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
        return;  // results do not depend on the number of threads, so do with those that started
    }
}

Workers::~Workers() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

/// The caller works from the front and the others from the back, so each tends to get the rows that it had before.
void Workers::take_tasks(std::unique_lock<std::mutex>& lock, bool from_front) {
    while (front_ < back_) {
        const int number = from_front ? front_++ : --back_;
        const std::function<void(int)>& task = *task_;
        lock.unlock();
        task(number);
        lock.lock();
        if (--unfinished_ == 0) done_.notify_one();
    }
}

void Workers::serve() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        take_tasks(lock, false);
        const unsigned seen = round_;
        lock.unlock();
        linger([&] { return round_ != seen; });
        lock.lock();
        posted_.wait(lock, [&] { return closing_ || round_ != seen; });
    }
}

void Workers::run(int count, const std::function<void(int)>& task) {
    if (count <= 1 || threads_.empty()) {
        for (int number = 0; number < count; ++number) task(number);
        return;
    }
    std::unique_lock lock(mutex_);
    task_ = &task;
    front_ = 0;
    back_ = unfinished_ = count;
    ++round_;
    posted_.notify_all();
    take_tasks(lock, true);
    lock.unlock();
    linger([&] { return unfinished_ == 0; });
    lock.lock();
    done_.wait(lock, [&] { return unfinished_ == 0; });
}

}  // namespace wavetank
