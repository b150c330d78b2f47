#include "scene/folder.hpp"

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace wavetank {
namespace {

namespace fs = std::filesystem;

/// Changes that flip between a few pictures should not trace them each time.
constexpr int longest_disuse = 4;

using FileStamp = std::pair<std::uintmax_t, fs::file_time_type>;

FileStamp stamp_of(const fs::path& file) {
    std::error_code ignored;  // a missing file has a stamp of its own
    return {fs::file_size(file, ignored), fs::last_write_time(file, ignored)};
}

}  // namespace

struct Folder::Files {
    struct File {
        FileStamp stamp;
        std::map<std::string, std::shared_ptr<const void>> contents;  ///< by kind
        int disuse = 0;                                               ///< calls of keeping() that did not name it
    };

    std::mutex mutex;
    std::map<fs::path::string_type, File> by_name;
    std::map<fs::path, std::shared_ptr<const Array2D>> arrays;  ///< never changes once the folder is shared
};

Folder::Folder(fs::path path) : path_(std::move(path)), files_(std::make_shared<Files>()) {}

std::shared_ptr<const void> Folder::content(const fs::path& name, const std::string& kind,
                                            const std::function<std::shared_ptr<const void>()>& read) const {
    const std::scoped_lock lock(files_->mutex);
    Files::File& file = files_->by_name[name.native()];
    if (const auto held = file.contents.find(kind); held != file.contents.end()) return held->second;
    if (file.contents.empty()) file.stamp = stamp_of(path_ / name);
    return file.contents.emplace(kind, read()).first->second;
}

void Folder::note(const fs::path& name) const {
    const std::scoped_lock lock(files_->mutex);
    if (Files::File& file = files_->by_name[name.native()]; file.contents.empty()) file.stamp = stamp_of(path_ / name);
}

bool Folder::outdated(const fs::path& name) const {
    const std::scoped_lock lock(files_->mutex);
    const auto file = files_->by_name.find(name.native());
    return file != files_->by_name.end() && file->second.stamp != stamp_of(path_ / name);
}

bool Folder::holds_nothing() const {
    const std::scoped_lock lock(files_->mutex);
    return files_->by_name.empty();
}

Folder Folder::with_array(const fs::path& name, std::shared_ptr<const Array2D> array) const {
    Folder result(path_);
    result.edition_ = edition_;
    const std::scoped_lock lock(files_->mutex);
    result.files_->by_name = files_->by_name;
    result.files_->by_name.erase(name.native());
    result.files_->arrays = files_->arrays;
    result.files_->arrays.erase(name);
    if (array) result.files_->arrays.emplace(name, std::move(array));
    return result;
}

std::shared_ptr<const Array2D> Folder::array(const fs::path& name) const {
    const auto found = files_->arrays.find(name);
    return found == files_->arrays.end() ? nullptr : found->second;
}

Folder Folder::reread() const {
    Folder result(path_);
    result.edition_ = edition_;
    result.files_->arrays = files_->arrays;
    const std::scoped_lock lock(files_->mutex);
    for (const auto& [name, file] : files_->by_name) {
        if (file.stamp == stamp_of(path_ / name)) {
            result.files_->by_name.emplace(name, file);
        } else {
            result.edition_ = std::make_shared<const char>();
        }
    }
    return result;
}

Folder Folder::keeping(std::span<const fs::path> names) const {
    const std::set<fs::path::string_type> used(names.begin(), names.end());
    Folder result(path_);
    result.edition_ = edition_;
    result.files_->arrays = files_->arrays;
    const std::scoped_lock lock(files_->mutex);
    for (const auto& [name, file] : files_->by_name) {
        const int disuse = used.contains(name) ? 0 : file.disuse + 1;
        if (disuse > longest_disuse || (file.disuse > 0 && file.stamp != stamp_of(path_ / name))) continue;
        result.files_->by_name.emplace(name, file).first->second.disuse = disuse;
    }
    return result;
}

}  // namespace wavetank
