#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Names and folders as people see and type them.
namespace wavetank {

/// Any bytes as one line of ASCII, which percent_decoded() turns back.
std::string escaped_bytes(std::string_view bytes);

/// A file's name can be any bytes. This is one line of UTF-8 to show for it.
std::string printable(std::string_view name);

/// Printable, and with ~ for the home folder.
std::string shown_path(const std::filesystem::path& path);

/// Absolute, with no "." or ".." in it and no slash at its end.
std::filesystem::path full_path(const std::filesystem::path& path);

/// What was typed or pasted while looking at `folder`. It may start with ~ or file://, or be in quotes.
std::filesystem::path typed_path(std::string_view text, const std::filesystem::path& folder);

/// A name for a file that any system takes, without an extension.
std::string file_stem_for(std::string_view title);

/// Ignores letter case, and puts "2" before "10".
bool naturally_before(std::string_view a, std::string_view b);

struct FolderListing {
    struct Entry {
        std::string name;
        bool folder = false;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;  ///< folders first, and then in natural order
    std::string problem;         ///< why some or all of them are missing
};

/// The folders and the files with one of `extensions` (any, if there are none), except hidden ones.
FolderListing list_folder(const std::filesystem::path& folder, std::span<const std::string> extensions,
                          std::size_t most = 50'000);

struct ChooserPlace {
    std::string label;
    std::string_view icon;
    std::filesystem::path folder;
};

/// The folders worth a button, each once, and only those that exist. The first is the one to start in.
std::vector<ChooserPlace> usual_places(const std::filesystem::path& scene_folder, const std::filesystem::path& captures,
                                       std::span<const std::filesystem::path> recent_files);

}  // namespace wavetank
