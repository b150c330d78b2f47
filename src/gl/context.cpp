#include "gl/context.hpp"

#include <fmt/format.h>

#include <string>

#include "gl/loader.hpp"

namespace wavetank::gl {

HeadlessContext::HeadlessContext() {
    std::string reason;
    try {
        egl_.emplace();
        return;
    } catch (const Error& error) {
        reason = error.what();
    }
    try {
        window_.emplace(16, 16, "wavetank", false);
        return;
    } catch (const NoDisplay&) {
        reason += ", and there is no display";
    } catch (const Error&) {
        reason += ", and the display does not offer it either";
    }
    throw Error(fmt::format("OpenGL 3.3 or later is not available: {}. {}", reason, driver_advice));
}

void HeadlessContext::make_current() const {
    if (egl_) egl_->make_current();
    if (window_) window_->make_current();
}

}  // namespace wavetank::gl
