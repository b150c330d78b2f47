#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace wavetank {

struct Array2D;

/// Where a scene's files are, and what has been read from them. Copies share what is read, so the solver, the views
/// and the steps to undo all see one version of a file, whatever then happens on disk.
class Folder {
public:
    Folder() : Folder(std::filesystem::path()) {}
    Folder(std::filesystem::path path);
    // There is no move, which would leave a folder that cannot be read from.
    Folder(const Folder&) = default;
    Folder& operator=(const Folder&) = default;
    ~Folder() = default;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
    /// Folders differ once reread() has found a changed file, so an edit that compares scenes sees that.
    bool operator==(const Folder& other) const { return edition_ == other.edition_ && path_ == other.path_; }

    /// What `read` made of the file, the first time that it was asked for as this `kind`. A kind has one type.
    template <class Read>
    auto hold(const std::filesystem::path& name, const std::string& kind, Read read) const {
        using Content = const decltype(read());
        return std::static_pointer_cast<Content>(
            content(name, kind, [&] { return std::make_shared<Content>(read()); }));
    }
    /// Notes the version of a file that is about to be read but not cached, so that outdated() can tell of it.
    void note(const std::filesystem::path& name) const;
    /// Whether the file has been read, and is now different on disk.
    [[nodiscard]] bool outdated(const std::filesystem::path& name) const;
    [[nodiscard]] bool holds_nothing() const;

    /// A copy in which an array stands in for the file of that name, or with null no longer does. To edit a running
    /// scene, give each array a new name.
    [[nodiscard]] Folder with_array(const std::filesystem::path& name, std::shared_ptr<const Array2D> array) const;
    /// The one that stands in for that file, or null.
    [[nodiscard]] std::shared_ptr<const Array2D> array(const std::filesystem::path& name) const;

    /// A copy that has forgotten the outdated files, and so reads them again.
    [[nodiscard]] Folder reread() const;
    /// The folder with these files, and only the last few others. One that comes back into use is read again if it
    /// has changed meanwhile.
    [[nodiscard]] Folder keeping(std::span<const std::filesystem::path> names) const;

private:
    struct Files;

    std::shared_ptr<const void> content(const std::filesystem::path& name, const std::string& kind,
                                        const std::function<std::shared_ptr<const void>()>& read) const;

    std::filesystem::path path_;
    std::shared_ptr<Files> files_;
    std::shared_ptr<const char> edition_;  ///< a token, compared by address, that a changed file replaces
};

}  // namespace wavetank
