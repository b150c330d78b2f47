#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "wavetank/error.hpp"

namespace wavetank {

/// Leaves a core to the window.
int background_threads();

/// Does one long job at a time, on a thread of its own.
template <class Result>
class Background {
public:
    /// A job calls it often with the share that is done. It throws once the job is cancelled.
    using Progress = std::function<void(double)>;

    /// In place of the job that is running. `work` must own all that it reads.
    void start(std::function<Result(const Progress&)> work) {
        cancel();
        job_ = std::make_unique<Job>();
        job_->result = std::async(std::launch::async, [job = job_.get(), work = std::move(work)] {
            return work([job](double share) {
                if (job->cancelled) throw Error("the job was cancelled");
                job->progress = share;
            });
        });
    }

    /// It does not wait, since a job may be in a long factorisation.
    void cancel() {
        if (!job_) return;
        job_->cancelled = true;
        cancelled_.push_back(std::move(job_));
    }

    /// Gives a result once, when it is there. Throws what the job threw.
    [[nodiscard]] std::optional<Result> collect() {
        std::erase_if(cancelled_, [](const auto& job) { return job->done(); });
        if (!job_ || !job_->done()) return std::nullopt;
        return std::exchange(job_, nullptr)->result.get();
    }

    [[nodiscard]] bool running() const { return job_ != nullptr; }
    /// Whether cancelled jobs have ended too, as collect() last saw them.
    [[nodiscard]] bool at_rest() const { return !job_ && cancelled_.empty(); }
    [[nodiscard]] double progress() const { return job_ ? job_->progress.load() : 0; }

private:
    struct Job {
        Job() = default;
        Job(const Job&) = delete;
        Job& operator=(const Job&) = delete;
        ~Job() { cancelled = true; }

        [[nodiscard]] bool done() const {
            return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        }

        std::atomic<bool> cancelled = false;
        std::atomic<double> progress = 0;
        std::future<Result> result;  ///< last, so that the thread ends before what it uses
    };

    std::vector<std::unique_ptr<Job>> cancelled_;
    std::unique_ptr<Job> job_;
};

}  // namespace wavetank
