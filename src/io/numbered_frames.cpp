#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "io/encoders.hpp"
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
    if (lower_extension(path) != ".png") return std::nullopt;
    const std::string name = path.filename().string();
    for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", at + 1);  // the extension is still to come
        if (name[end] != 'd' || end - at > 4) continue;
        const double digits = parse_number(name.substr(at + 1, end - at - 1)).value_or(1);
        return FramePattern{name.substr(0, at), static_cast<int>(digits), name.substr(end + 1)};
    }
    return std::nullopt;
}

/// Creates a folder with its parents, and takes away again those that are still empty at the end.
class MadeFolders {
public:
    explicit MadeFolders(const fs::path& folder) {
        fs::path partial;
        for (const fs::path& part : folder) {
            partial /= part;
            std::error_code error;
            if (fs::create_directory(partial, error)) made_.push_back(partial);
            if (!error) continue;
            remove_empty();
            throw InputError(fmt::format("{}: cannot create the folder: {}", folder.string(), lower(error.message())));
        }
    }
    MadeFolders(const MadeFolders&) = delete;
    MadeFolders& operator=(const MadeFolders&) = delete;
    ~MadeFolders() { remove_empty(); }

private:
    void remove_empty() {
        std::error_code not_empty;
        for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), not_empty);
    }

    std::vector<fs::path> made_;
};

/// Unless it is live, the frames gather in a hidden folder and take their places only when all of them are there.
class NumberedFrames final : public FrameSink {
public:
    NumberedFrames(const fs::path& folder, FramePattern pattern, VideoFormat format)
        : folder_(folder), made_(folder), pattern_(std::move(pattern)), channels_(format.channels) {
        const OutputFile can_be_created(folder_ / pattern_.name(0));
        if (format.live) return;
        staging_ = hidden_name(folder_);
        std::error_code error;
        fs::create_directory(staging_, error);
        if (error)
            throw InputError(fmt::format("{}: cannot create files: {}", folder_.string(), lower(error.message())));
    }

    ~NumberedFrames() override {
        std::error_code ignored;
        if (!staging_.empty()) fs::remove_all(staging_, ignored);
    }

    void add(Image frame) override {
        const std::string name = pattern_.name(count_++);
        std::error_code ignored;
        // Found now, this cannot stop finish() when it has replaced half of the older frames.
        if (fs::is_directory(folder_ / name, ignored)) fail(name, "that is the name of a folder");
        const fs::path path = (staging_.empty() ? folder_ : staging_) / name;
        try {
            OutputFile file(path);
            write_png(file, frame, channels_);
            file.commit();
        } catch (const Error& error) {
            // The hidden folder means nothing to the user, and a disk that fills up now is no fault of the input.
            std::string message = error.what();
            if (message.starts_with(path.string())) message.replace(0, path.string().size(), (folder_ / name).string());
            throw Error(message);
        }
    }

    void finish() override {
        if (staging_.empty()) return;
        for (int number = 0; number < count_; ++number) {
            const std::string name = pattern_.name(number);
            std::error_code error;
            fs::rename(staging_ / name, folder_ / name, error);
            if (error) fail(name, lower(error.message()));
        }
    }

private:
    [[noreturn]] void fail(const std::string& name, std::string_view cause) const {
        throw Error(fmt::format("{}: cannot write the file: {}", (folder_ / name).string(), cause));
    }

    fs::path folder_;
    MadeFolders made_;
    FramePattern pattern_;
    Channels channels_;
    fs::path staging_;
    int count_ = 0;
};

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

std::unique_ptr<FrameSink> open_numbered_frames(const fs::path& path, VideoFormat format) {
    const std::optional<FramePattern> pattern = parse_frame_pattern(path);
    if (!pattern) return nullptr;
    return std::make_unique<NumberedFrames>(path.parent_path(), *pattern, format);
}

}  // namespace wavetank
