#include "gui/panels/modes/mode_job.hpp"

#include <chrono>
#include <utility>

#include "wavetank/error.hpp"

namespace wavetank {

ModeJob::ModeJob(Scene scene, ModeRequest request) : scene_(std::move(scene)) {
    result_ = std::async(std::launch::async, [this, request] {
        return find_modes(scene_, request, [this](double share) {
            if (cancelled_) throw Error("the search for modes was cancelled");
            progress_ = share;
        });
    });
}

bool ModeJob::done() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace wavetank
