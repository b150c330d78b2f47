#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/panels/documents/origin.hpp"
#include "io/file_lock.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// One window's unsaved work, as a file in a folder that all windows share. It has a lock for as long as this object
/// lives, and no other window touches it meanwhile. It stays on disk until it is discarded.
class KeptWork {
public:
    struct Content {
        Scene scene;
        SceneOrigin origin;
    };

    /// Makes a place for new work. Throws an Error if it cannot.
    static KeptWork begin_in(const std::filesystem::path& folder);
    /// Claims the work that ended windows have left, the latest first.
    static std::vector<KeptWork> abandoned_in(const std::filesystem::path& folder);

    /// `title` is what to call it when it is offered.
    void write(const Content& content, const std::string& title);
    [[nodiscard]] Content read() const;
    void discard();

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::string& title() const { return title_; }
    /// Such as "5 minutes ago", when it was claimed.
    [[nodiscard]] const std::string& age() const { return age_; }

private:
    KeptWork(std::filesystem::path file, FileLock lock) : file_(std::move(file)), lock_(std::move(lock)) {}

    std::filesystem::path file_;
    FileLock lock_;
    std::string title_;
    std::string age_;
};

}  // namespace wavetank
