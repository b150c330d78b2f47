#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace wavetank {

/// Closes a C stream, for std::unique_ptr.
struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// Opens a file to read bytes from. Throws an InputError that names the file and the cause.
FileHandle open_input(const std::filesystem::path& path);

/// The bytes of a file or pipe. Throws an InputError if it is missing, a folder, unreadable or over `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::uintmax_t max_bytes);

/// Up to `count` bytes from the start of a regular file. None from anything else, as a pipe can be read only once.
std::string first_bytes(const std::filesystem::path& path, std::size_t count);

/// The extension in lower case with its dot, such as ".png"; empty if there is none.
std::string lower_extension(const std::filesystem::path& path);

/// A new hidden name in `folder`, for work in progress.
std::filesystem::path hidden_name(const std::filesystem::path& folder);

/// A file that appears whole or not at all: the bytes go to a hidden file beside it, which commit() renames.
/// A symbolic link is written through. A device or a FIFO is written directly, as it must never be replaced.
class OutputFile {
public:
    /// Throws an InputError if the file cannot be created, so make outputs before the work that fills them.
    explicit OutputFile(std::filesystem::path path);
    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&&) = delete;
    /// Removes what was written unless it was committed.
    ~OutputFile();

    void write(std::string_view text);
    void write(std::span<const std::byte> bytes);
    /// Flushes, and throws if anything was lost. Close all of a command's outputs before committing the first.
    void close();
    /// Closes the file if need be and gives it its name.
    void commit();

    /// Where the bytes are until commit(), for another program to write to. The same as path() for a device.
    [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void throw_if_failed() const;

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< path_ with links followed
    std::filesystem::path temporary_;
    FileHandle file_;
    bool pending_ = false;  ///< temporary_ is ours to rename or remove
    int failure_ = 0;       ///< an errno, kept so that a damaged file can never be committed
};

/// Room on disk for a first pass at `output`. It is never committed, so it goes away with the object.
OutputFile scratch_for(const OutputFile& output);

}  // namespace wavetank
