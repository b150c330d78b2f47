#include "gui/panels/documents/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "gui/widgets/theme.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_places = 11;
constexpr std::size_t longest_stem = 60;

bool is_figure(char letter) {
    return letter >= '0' && letter <= '9';
}

unsigned char folded(char letter) {
    return static_cast<unsigned char>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/// Takes the digits from the start of `text`, and returns them without leading zeros.
std::string_view take_figures(std::string_view& text) {
    const std::string_view figures = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(figures.size());
    return figures.substr(std::min(figures.find_first_not_of('0'), figures.size()));
}

}  // namespace

std::string escaped_bytes(std::string_view bytes) {
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        text += byte < ' ' || byte > '~' || byte == '%' ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return text;
}

std::string printable(std::string_view name) {
    std::string line(name);
    std::ranges::replace_if(
        line, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    return to_utf8(line);
}

std::string shown_path(const std::filesystem::path& path) {
    const std::filesystem::path home = full_path(home_folder());
    const std::filesystem::path within = path.lexically_relative(home);
    if (!home.has_relative_path() || within.empty() || *within.begin() == "..") return printable(path.string());
    return within == "." ? "~" : printable(("~" / within).string());
}

std::filesystem::path full_path(const std::filesystem::path& path) {
    std::error_code failure;
    std::filesystem::path full = std::filesystem::absolute(path.empty() ? "." : path, failure);
    // After a link to a folder, ".." is not the folder that holds the link.
    if (std::ranges::count(full, "..") > 0) full = std::filesystem::weakly_canonical(full, failure);
    full = (failure ? path : full).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

std::filesystem::path typed_path(std::string_view text, const std::filesystem::path& folder) {
    text = trim(text);
    if (text.size() > 1 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    if (const auto file = linked_file(text)) return full_path(*file);
    if (text == "~" || text.starts_with("~/")) return full_path(home_folder().concat(text.substr(1)));
    return full_path(folder / text);
}

std::string file_stem_for(std::string_view title) {
    std::string stem;
    for (const char letter : lower(title)) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool inside_letter = (byte & 0xc0U) == 0x80;
        if (stem.size() >= longest_stem && !inside_letter) break;
        if (byte >= 0x80 || is_figure(letter) || (letter >= 'a' && letter <= 'z')) {
            stem += letter;
        } else if (letter != '\'' && !stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "untitled" : stem;
}

bool naturally_before(std::string_view a, std::string_view b) {
    const bool bytewise = a < b;
    while (!a.empty() && !b.empty()) {
        if (is_figure(a.front()) && is_figure(b.front())) {
            const std::string_view first = take_figures(a);
            const std::string_view second = take_figures(b);
            if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
        } else if (folded(a.front()) != folded(b.front())) {
            return folded(a.front()) < folded(b.front());
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? bytewise : a.empty();
}

FolderListing list_folder(const std::filesystem::path& folder, std::span<const std::string> extensions,
                          std::size_t most) {
    FolderListing listing;
    std::error_code failure;
    std::size_t seen = 0;
    for (std::filesystem::directory_iterator at(folder, failure); !failure && at != end(at); at.increment(failure)) {
        if (++seen > most) {
            listing.problem = fmt::format("Only {} of this folder's files are listed. Type the name of another.", most);
            break;
        }
        std::string name = at->path().filename().string();
        if (name.starts_with('.')) continue;
        std::error_code ignored;
        const bool is_folder = at->is_directory(ignored);
        const bool suits = extensions.empty() || std::ranges::count(extensions, lower_extension(at->path())) > 0;
        if (is_folder || (suits && at->is_regular_file(ignored))) {
            listing.entries.push_back({std::move(name), is_folder});
        }
    }
    if (failure) listing.problem = fmt::format("This folder cannot be read: {}.", lower(failure.message()));
    std::ranges::sort(listing.entries, [](const FolderListing::Entry& a, const FolderListing::Entry& b) {
        return a.folder != b.folder ? a.folder : naturally_before(a.name, b.name);
    });
    return listing;
}

std::vector<ChooserPlace> usual_places(const std::filesystem::path& scene_folder, const std::filesystem::path& captures,
                                       std::span<const std::filesystem::path> recent_files) {
    std::vector<ChooserPlace> places;
    const auto add = [&](std::string_view label, std::string_view glyph, const std::filesystem::path& folder) {
        std::error_code ignored;
        if (places.size() >= most_places || !std::filesystem::is_directory(folder, ignored)) return;
        const std::filesystem::path full = full_path(folder);
        if (std::ranges::count(places, full, &ChooserPlace::folder) == 0)
            places.push_back({printable(label), glyph, full});
    };
    const std::filesystem::path home = full_path(home_folder());
    const std::filesystem::path here = full_path(".");
    if (scene_folder != home) add("Scene's folder", icon::file, scene_folder);
    // A program that a desktop starts may find itself in the root.
    if (scene_folder != home && here != home && here.has_relative_path()) add("Working folder", icon::folder, here);
    add("Home", icon::home, home);
    add("Desktop", icon::display, home / "Desktop");
    add("Documents", icon::folder, home / "Documents");
    add("Downloads", icon::download, home / "Downloads");
    add("Captures", icon::camera, captures);
    add("Computer", icon::display, here.root_path());
    for (const std::filesystem::path& file : recent_files) {
        add(file.parent_path().filename().string(), icon::clock, file.parent_path());
    }
    return places;
}

}  // namespace wavetank
