#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "export/render_job.hpp"

namespace wavetank {

Progress::Progress(std::string label) : label_(std::move(label)), terminal_(isatty(fileno(stderr)) != 0) {}

Progress::~Progress() {
    if (shown_at_ >= 0) std::fputs("\r\x1b[K", stderr);
}

void Progress::log_time_left(double now, double fraction) {
    constexpr double long_job = 60;
    if (now < next_mark_ || fraction == marked_fraction_) return;
    const double seconds = now - marked_at_;
    const double share = (fraction - marked_fraction_) / (1 - marked_fraction_);
    if (marked_at_ > 0 && share > 0 && seconds / share - seconds > long_job) {
        tell(fmt::format("{}: about {}", label_, time_left(seconds, share)));
    }
    next_mark_ = marked_at_ > 0 ? 4 * now : now + 2;
    marked_at_ = now;
    marked_fraction_ = fraction;
}

void Progress::show(double fraction) {
    throw_if_interrupted();
    const double now = watch_.seconds();
    if (!terminal_) return log_time_left(now, fraction);
    if (now < shown_at_ + 0.1) return;
    shown_at_ = now;
    fraction = std::clamp(fraction, 0.0, 1.0);
    constexpr std::size_t width = 30;
    std::string bar(static_cast<std::size_t>(fraction * width), '#');
    bar.resize(width, '-');
    const std::string left = time_left(now, fraction);
    std::fputs(fmt::format("\r{} [{}] {:3.0f} %{}{}\x1b[K", label_, bar, 100 * fraction, left.empty() ? "" : ", ", left)
                   .c_str(),
               stderr);
}

}  // namespace wavetank
