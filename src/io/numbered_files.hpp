#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace wavetank {

/// Whether the name asks for numbered PNGs or NumPy arrays, as in frames/%05d.png or u-%d.npy.
bool is_frame_pattern(const std::filesystem::path& path);

/// The files that those of `pattern` could replace. None for a name that is no pattern.
std::vector<std::filesystem::path> existing_frames(const std::filesystem::path& pattern);

/// Files numbered from 0, in a folder that is created if need be. Unless they are `live`, they gather in a hidden
/// folder and take their places only when all of them are there.
class NumberedFiles {
public:
    /// Throws an InputError if the files cannot be created.
    explicit NumberedFiles(std::filesystem::path pattern, bool live = false);
    NumberedFiles(const NumberedFiles&) = delete;
    NumberedFiles& operator=(const NumberedFiles&) = delete;
    ~NumberedFiles();

    void add(const std::function<void(OutputFile&)>& write);
    void commit();
    /// Where the file after the last one would go.
    [[nodiscard]] std::filesystem::path next_path() const { return path_of(count_); }

private:
    [[nodiscard]] std::filesystem::path path_of(int number) const;
    void make_folders();
    /// Takes away the hidden folder, and those that were made and are still empty.
    void tidy_up();

    std::filesystem::path pattern_;
    std::filesystem::path staging_;
    std::vector<std::filesystem::path> made_;
    int count_ = 0;
};

}  // namespace wavetank
