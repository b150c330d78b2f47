#include "gui/panels/documents/recent_files.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "io/files.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view recent_heading = "format = 1";
constexpr std::size_t most_recent = 10;

/// Nothing if it has another format.
std::optional<std::vector<std::filesystem::path>> read_recent(const std::filesystem::path& list) {
    std::vector<std::filesystem::path> files;
    std::ifstream stream(list, std::ios::binary);
    for (std::string line; files.size() < most_recent && std::getline(stream, line);) {
        if (line.starts_with("format") && trim(line) != recent_heading) return std::nullopt;
        if (line.ends_with('\r')) line.pop_back();
        if (std::filesystem::path(line).is_absolute()) files.emplace_back(line);
    }
    return files;
}

}  // namespace

std::vector<std::filesystem::path> recent_files(const std::filesystem::path& list) {
    auto files = read_recent(list).value_or(std::vector<std::filesystem::path>());
    std::error_code ignored;
    std::erase_if(files, [&](const std::filesystem::path& file) { return !is_regular_file(file, ignored); });
    return files;
}

void note_recent_file(const std::filesystem::path& list, const std::filesystem::path& file) {
    // It is read afresh, as another window may have added to it.
    auto files = read_recent(list);
    if (!files || file.string().find_first_of("\r\n") != std::string::npos) return;
    std::erase(*files, file);
    files->insert(files->begin(), file);
    files->resize(std::min(files->size(), most_recent));
    std::string text = std::string(recent_heading) + '\n';
    for (const std::filesystem::path& each : *files) text += each.string() + '\n';
    std::error_code ignored;
    create_directories(list.parent_path(), ignored);
    try {
        OutputFile output(list);
        output.write(text);
        output.commit();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): no reason to fail the opening or saving that led here
    }
}

}  // namespace wavetank
