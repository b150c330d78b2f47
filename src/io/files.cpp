#include "io/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cassert>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

std::string cause_of(int error_number) {
    return lower(std::generic_category().message(error_number));
}

FileHandle open_stream(const fs::path& path, const char* mode) {
    return FileHandle(std::fopen(path.string().c_str(), mode));
}

[[noreturn]] void refuse_size(const fs::path& path, std::uintmax_t max_bytes) {
    constexpr std::uintmax_t mebibyte = 1 << 20;
    const std::string limit =
        max_bytes % mebibyte == 0 ? fmt::format("{} MiB", max_bytes / mebibyte) : fmt::format("{} bytes", max_bytes);
    throw InputError(fmt::format("{}: the file is larger than the limit of {}", path.string(), limit));
}

[[noreturn]] void refuse_output(const fs::path& path, std::string_view cause) {
    throw InputError(fmt::format("{}: cannot create the file: {}", path.string(), cause));
}

/// Unlike fs::canonical, this also follows a link whose target does not exist yet. The caller has ruled out a loop.
fs::path follow_links(fs::path path) {
    std::error_code error;
    while (true) {
        const fs::path target = fs::read_symlink(path, error);
        if (error) return path;
        path = path.parent_path() / target;
    }
}

}  // namespace

FileHandle open_input(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw InputError(fmt::format("{}: this is a folder, not a file", path.string()));
    FileHandle file = open_stream(path, "rb");
    if (!file) {
        const std::string cause = cause_of(errno);
        throw InputError(fmt::format("{}: cannot read the file: {}", path.string(), cause));
    }
    return file;
}

std::string read_file(const fs::path& path, std::uintmax_t max_bytes) {
    const FileHandle file = open_input(path);
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
        if (size > max_bytes) refuse_size(path, max_bytes);
        bytes.reserve(size);
    }
    // A pipe has no size, so the limit is checked while reading too.
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > max_bytes) refuse_size(path, max_bytes);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        const std::string cause = cause_of(errno);
        throw InputError(fmt::format("{}: cannot read the file: {}", path.string(), cause));
    }
    return bytes;
}

std::string first_bytes(const fs::path& path, std::size_t count) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
    std::string bytes(count, '\0');
    bytes.resize(std::fread(bytes.data(), 1, count, open_input(path).get()));
    return bytes;
}

std::string lower_extension(const fs::path& path) {
    return lower(path.extension().string());
}

fs::path hidden_name(const fs::path& folder) {
    std::random_device random;
    return folder / fmt::format(".wavetank-{:08x}{:08x}.part", random(), random());
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    if (path_.empty()) throw InputError("the name of an output file is empty");
    std::error_code error;
    const fs::file_status older = fs::status(path_, error);
    if (error && older.type() != fs::file_type::not_found) refuse_output(path_, cause_of(error.value()));
    if (fs::is_directory(older) || !path_.has_filename()) refuse_output(path_, "that is the name of a folder");

    // Windows would say so only at the end, when the file takes its name.
    if (path_.filename().native().size() > 255) refuse_output(path_, cause_of(ENAMETOOLONG));

    if (fs::is_other(older)) {
        temporary_ = path_;
        file_ = open_stream(path_, "wb");
        if (!file_) refuse_output(path_, cause_of(errno));
        return;
    }

    // Renaming needs no permission on the older file, but one that was made read-only should stay.
    if (fs::exists(older) && !open_stream(path_, "ab")) refuse_output(path_, cause_of(errno));
    target_ = follow_links(path_);
    temporary_ = hidden_name(target_.parent_path());
#ifdef _WIN32
    file_ = open_stream(temporary_, "wb");  // msvcrt has no x, and the name is random
#else
    file_ = open_stream(temporary_, "wbx");
#endif
    if (!file_) {
        const int cause = errno;
        if (const fs::path folder = target_.parent_path(); !folder.empty() && !fs::is_directory(folder, error)) {
            refuse_output(path_, fmt::format("the folder {} does not exist", folder.string()));
        }
        refuse_output(path_, cause_of(cause));
    }
    pending_ = true;
    if (fs::exists(older)) fs::permissions(temporary_, older.permissions() & fs::perms::all, error);
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      temporary_(std::move(other.temporary_)),
      file_(std::move(other.file_)),
      pending_(std::exchange(other.pending_, false)),
      failure_(other.failure_) {}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    if (pending_) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view text) {
    write(std::as_bytes(std::span(text)));
}

void OutputFile::write(std::span<const std::byte> bytes) {
    assert(file_);
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) failure_ = errno;
    throw_if_failed();
}

void OutputFile::close() {
    if (file_ && std::fclose(file_.release()) != 0) failure_ = errno;
    throw_if_failed();
}

void OutputFile::commit() {
    close();
    if (!pending_) return;
    std::error_code error;
    fs::rename(temporary_, target_, error);
    failure_ = error.value();
    throw_if_failed();
    pending_ = false;
}

void OutputFile::throw_if_failed() const {
    if (failure_ != 0) throw Error(fmt::format("{}: cannot write the file: {}", path_.string(), cause_of(failure_)));
}

OutputFile scratch_for(const OutputFile& output) {
    // Beside the output if possible, as the system's temporary folder is often held in memory.
    const bool is_device = output.temporary() == output.path();
    return OutputFile(is_device ? hidden_name(fs::temp_directory_path()) : output.path());
}

}  // namespace wavetank
