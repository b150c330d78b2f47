#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/panels/documents/chooser.hpp"
#include "gui/panels/documents/gallery.hpp"
#include "gui/panels/documents/origin.hpp"
#include "gui/panels/documents/presentation.hpp"
#include "gui/panels/documents/question.hpp"
#include "gui/panels/documents/recovery.hpp"
#include "gui/panels/part.hpp"
#include "session/blank.hpp"

namespace wavetank {

struct Opened;

/// Which scene is open, and where it came from and goes to. documents.cpp opens and saves, documents_disk.cpp reloads
/// and recovers, and documents_view.cpp draws.
class Documents : public Part {
public:
    struct Setup {
        std::string origin;                  ///< the file or built-in scene that the window opens with, if any
        std::filesystem::path folder;        ///< for recent files and unsaved work; empty to keep neither
        bool imported = false;               ///< the origin is not a scene file, so it must not be saved to
        std::vector<std::string> overrides;  ///< each --set KEY=VALUE, which a reload applies again
        std::vector<std::string> warnings;   ///< to show at the start
    };

    Documents(Host& host, Setup setup) : host_(&host), setup_(std::move(setup)) {}

    /// Opens a file or a built-in scene, after asking about unsaved work.
    void open(const std::string& name);
    /// The same for a scene that is in no file.
    void open_unsaved(Scene scene, std::vector<std::string> warnings = {});
    void choose_file(FileRequest request);
    /// Closes the window, after asking about unsaved work.
    void quit();
    /// Brings the copy of the unsaved work up to date now, for when the window must end without asking.
    void keep_work();

    /// Whether one of its dialogs has the keyboard, or will from the next frame.
    [[nodiscard]] bool asking() const { return question_ || chooser_.shown() || gallery_.shown(); }
    [[nodiscard]] const SceneOrigin& origin() const { return origin_; }
    /// Nothing unless it is being presented.
    [[nodiscard]] const std::optional<PageNumber>& page() const { return page_; }

    void started(bool another_scene) override;
    bool act(Action action) override;
    void update(double seconds) override;
    [[nodiscard]] bool busy() const override { return frames_owed_ > 0; }
    [[nodiscard]] float room(Slot slot) const override;
    void draw(Slot slot, Sheet& sheet) override;

private:
    /// How the scene's file differs from what was last read or written.
    enum class Disk { same, changed, broken, gone };

    [[nodiscard]] std::string title() const;
    /// Whether closing the scene would lose something that the user has made.
    [[nodiscard]] bool at_risk() const;
    [[nodiscard]] std::vector<std::filesystem::path> recent() const;

    void close_dialogs();
    void after_asking(const DeferredCall& next);
    void show(Opened opened, const std::string& name);
    void open_builtin(const std::string& name);
    void come_from(SceneOrigin origin);
    void warn(const std::vector<std::string>& warnings);
    void turn_page(bool forward);
    /// Each of these runs `next`, if there is one, once the scene is saved.
    void save(const DeferredCall& next);
    void save_as(const DeferredCall& next);
    void write(const std::filesystem::path& file, const DeferredCall& next);

    void set_disk(Disk disk, std::string trouble = {});
    void look_at_disk();
    void reload();
    void drop_kept_work();
    void restore();

    void name_window();
    void draw_menu(Sheet& sheet);
    void draw_title(Sheet& sheet);
    Area offer_kinds(Sheet& sheet, Area area);
    void draw_notices(Sheet& sheet);
    void draw_dialogs(Sheet& sheet);

    Host* host_;
    Setup setup_;
    SceneOrigin origin_;
    std::vector<std::string> overrides_;
    FileWatch watch_;
    Disk disk_ = Disk::same;
    std::string disk_trouble_;
    View disk_view_;
    /// A version that is not worth saving: an import before any edit, or a saved scene as its presentation began.
    std::optional<Scene> as_imported_;
    std::optional<Scene> as_presented_;
    std::optional<PageNumber> page_;

    std::optional<KeptWork> kept_;
    std::optional<std::size_t> kept_edits_;  ///< Session::edits() when kept_ was last brought up to date
    double seconds_until_keeping_ = 0;
    std::vector<KeptWork> abandoned_;

    Chooser chooser_;
    GalleryBrowser gallery_;
    std::optional<Question> question_;
    std::vector<std::filesystem::path> recent_shown_;
    std::string window_title_;
    int frames_owed_ = 0;
    bool offering_kinds_ = false;  ///< the scene is a new one
    bool begun_ = false;
    bool closing_ = false;
    bool keeping_fails_ = false;
};

}  // namespace wavetank
