#pragma once

#include <filesystem>
#include <string_view>

namespace wavetank {

std::filesystem::path home_folder();

/// Where the settings live: wavetank in $XDG_CONFIG_HOME or ~/.config. It may not exist yet.
std::filesystem::path config_folder();

/// Where captures go: wavetank in the pictures folder that user-dirs.dirs names, or in ~/Pictures. It may not exist
/// yet.
std::filesystem::path pictures_folder();

/// wavetank-YYYYMMDD-HHMMSS[-n].extension in `folder`: a name that neither exists nor was returned before.
/// The extension may come with or without its dot, and is empty for a folder.
std::filesystem::path unused_name(const std::filesystem::path& folder, std::string_view extension);

}  // namespace wavetank
