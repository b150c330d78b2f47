#include "app/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "app/interrupt.hpp"
#include "studio/render_job.hpp"

namespace wavetank {

Progress::Progress(std::string label) : label_(std::move(label)), terminal_(isatty(fileno(stderr)) != 0) {}

Progress::~Progress() {
    if (shown_at_ >= 0) std::fputs("\r\x1b[K", stderr);
}

void Progress::show(double fraction) {
    throw_if_interrupted();
    const double now = watch_.seconds();
    if (!terminal_ || now < shown_at_ + 0.1) return;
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
