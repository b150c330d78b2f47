#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace wavetank {

/// What the file chooser asks for.
struct FileRequest {
    enum class Purpose { open, save };

    Purpose purpose = Purpose::open;
    std::string title;
    std::vector<std::string> extensions;  ///< in lower case, with the dot. A name to save under gets the first.
    std::string suggestion;               ///< a name to save under
    /// Runs as a command, once any overwriting has been agreed to.
    std::function<void(const std::filesystem::path&)> chosen;
};

}  // namespace wavetank
