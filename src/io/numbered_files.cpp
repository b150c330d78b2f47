#include "io/numbered_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

/// A file name split at its first %d or %05d. Any other percent sign is an ordinary character.
struct FramePattern {
    std::string before;
    int digits = 0;
    std::string after;

    [[nodiscard]] std::string name(int number) const {
        return fmt::format("{}{:0>{}}{}", before, number, digits, after);
    }
};

std::optional<FramePattern> parse_frame_pattern(const fs::path& path) {
    if (lower_extension(path) != ".png" && lower_extension(path) != ".npy") return std::nullopt;
    const std::string name = path.filename().string();
    for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", at + 1);  // the extension is still to come
        if (name[end] != 'd' || end - at > 4) continue;
        const double digits = parse_number(name.substr(at + 1, end - at - 1)).value_or(1);
        return FramePattern{name.substr(0, at), static_cast<int>(digits), name.substr(end + 1)};
    }
    return std::nullopt;
}

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view cause) {
    throw Error(fmt::format("{}: cannot write the file: {}", path.string(), cause));
}

}  // namespace

bool is_frame_pattern(const fs::path& path) {
    return parse_frame_pattern(path).has_value();
}

std::vector<fs::path> existing_frames(const fs::path& pattern) {
    const std::optional<FramePattern> parts = parse_frame_pattern(pattern);
    if (!parts) return {};
    std::vector<fs::path> frames;
    std::error_code ignored;
    // The way there may lead through a folder that is yet to be made, as in new/../%d.png.
    const fs::path folder = fs::weakly_canonical(fs::absolute(pattern, ignored).parent_path(), ignored);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        int number = 0;
        std::from_chars(name.data() + std::min(parts->before.size(), name.size()), name.data() + name.size(), number);
        if (fs::equivalent(folder / parts->name(number), entry, ignored)) frames.push_back(entry);
    }
    return frames;
}

NumberedFiles::NumberedFiles(fs::path pattern, bool live) : pattern_(std::move(pattern)) {
    try {
        make_folders();
        const OutputFile can_be_created(path_of(0));
        if (live) return;
        const fs::path folder = pattern_.parent_path();
        staging_ = hidden_name(folder);
        std::error_code error;
        fs::create_directory(staging_, error);
        if (error)
            throw InputError(fmt::format("{}: cannot create files: {}", folder.string(), lower(error.message())));
    } catch (...) {
        tidy_up();
        throw;
    }
}

NumberedFiles::~NumberedFiles() {
    tidy_up();
}

fs::path NumberedFiles::path_of(int number) const {
    return pattern_.parent_path() / parse_frame_pattern(pattern_).value().name(number);
}

void NumberedFiles::make_folders() {
    const fs::path folder = pattern_.parent_path();
    fs::path partial;
    for (const fs::path& part : folder) {
        partial /= part;
        std::error_code error;
        if (fs::create_directory(partial, error)) made_.push_back(partial);
        if (error)
            throw InputError(fmt::format("{}: cannot create the folder: {}", folder.string(), lower(error.message())));
    }
}

void NumberedFiles::tidy_up() {
    std::error_code ignored;
    if (!staging_.empty()) fs::remove_all(staging_, ignored);
    for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
}

void NumberedFiles::add(const std::function<void(OutputFile&)>& write) {
    const fs::path goal = path_of(count_++);
    std::error_code ignored;
    // Found now, this cannot stop commit() when it has replaced half of the older files.
    if (fs::is_directory(goal, ignored)) fail_to_write(goal, "that is the name of a folder");
    const fs::path path = staging_.empty() ? goal : staging_ / goal.filename();
    try {
        OutputFile file(path);
        write(file);
        file.commit();
    } catch (const Error& error) {
        // The hidden folder means nothing to the user, and a disk that fills up now is no fault of the input.
        std::string message = error.what();
        if (message.starts_with(path.string())) message.replace(0, path.string().size(), goal.string());
        throw Error(message);
    }
}

void NumberedFiles::commit() {
    if (staging_.empty()) return;
    for (int number = 0; number < count_; ++number) {
        const fs::path goal = path_of(number);
        std::error_code error;
        fs::rename(staging_ / goal.filename(), goal, error);
        if (error) fail_to_write(goal, lower(error.message()));
    }
}

}  // namespace wavetank
