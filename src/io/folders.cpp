#include "io/folders.hpp"

#include <fmt/chrono.h>

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <mutex>
#include <set>
#include <string>

#include "io/text.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

/// The folder in an environment variable, or `otherwise`. The XDG specification says to ignore a relative one.
fs::path folder_from(const char* variable, const fs::path& otherwise) {
    const char* const value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? fs::path(value) : otherwise;
}

fs::path config_home() {
#ifdef _WIN32
    return folder_from("XDG_CONFIG_HOME", folder_from("APPDATA", home_folder()));
#else
    return folder_from("XDG_CONFIG_HOME", home_folder() / ".config");
#endif
}

/// A line of user-dirs.dirs is NAME="$HOME/relative" or NAME="/absolute", escaped as for a shell.
fs::path pictures_home() {
    constexpr std::string_view key = "XDG_PICTURES_DIR=\"";
    fs::path folder = home_folder() / "Pictures";
    std::ifstream file(config_home() / "user-dirs.dirs");
    for (std::string line; std::getline(file, line);) {
        const std::string_view entry = trim(line);
        if (!entry.starts_with(key)) continue;
        std::string value;
        for (std::size_t i = key.size(); i < entry.size() && entry[i] != '"'; ++i) {
            if (entry[i] == '\\' && i + 1 < entry.size()) ++i;
            value += entry[i];
        }
        if (value.starts_with("$HOME/")) folder = home_folder() / value.substr(6);
        if (value.starts_with('/')) folder = value;
    }
    return folder;
}

}  // namespace

fs::path home_folder() {
#ifdef _WIN32
    return folder_from("USERPROFILE", ".");
#else
    return folder_from("HOME", ".");
#endif
}

fs::path config_folder() {
    return config_home() / "wavetank";
}

fs::path pictures_folder() {
    return pictures_home() / "wavetank";
}

fs::path unused_name(const fs::path& folder, std::string_view extension) {
    // A capture is written in the background, so a name can be taken before its file exists.
    static std::set<fs::path> taken;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);

    const std::time_t now = std::time(nullptr);
    const std::string stem = fmt::format("wavetank-{:%Y%m%d-%H%M%S}", *std::localtime(&now));
    for (int n = 1;; ++n) {
        fs::path name = folder / (n == 1 ? stem : fmt::format("{}-{}", stem, n));
        name.replace_extension(extension);
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(name, ignored)) && taken.insert(name).second) return name;
    }
}

}  // namespace wavetank
