#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace wavetank {

/// Where the user wrote something, for messages. It is no part of a scene's value, so all compare equal.
struct Where {
    std::shared_ptr<const std::string> source;  ///< a file name, or a command-line option
    int line = 0;                               ///< 0 where the source has no lines

    bool operator==(const Where& /*other*/) const { return true; }

    /// "scene.toml:3: message"
    [[nodiscard]] std::string describe(std::string_view message) const;
    /// Throws an InputError with that text.
    [[noreturn]] void fail(std::string_view message) const;
};

}  // namespace wavetank
