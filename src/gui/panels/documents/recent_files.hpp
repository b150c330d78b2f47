#pragma once

#include <filesystem>
#include <vector>

// The list is a text file: "format = 1", and then a full path on each line, the latest first.
namespace wavetank {

/// Those that still exist. Empty if the list is missing, damaged or a newer version's.
std::vector<std::filesystem::path> recent_files(const std::filesystem::path& list);

/// Puts a file at the top. A list that cannot be written, or is a newer version's, is left as it is.
void note_recent_file(const std::filesystem::path& list, const std::filesystem::path& file);

}  // namespace wavetank
