#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/stopwatch.hpp"
#include "gui/panels/documents/documents.hpp"
#include "gui/widgets/format.hpp"
#include "scene/geometry/file_warnings.hpp"
#include "scene/import/open.hpp"
#include "scene/toml/load.hpp"
#include "session/revise.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double seconds_between_keeping = 0.5;
/// A huge scene is kept less often, so that this takes a small share of the time.
constexpr double keeping_share = 0.05;

}  // namespace

void Documents::update(double seconds) {
    // A reload in the middle of a drag would become part of its step to undo.
    const bool dragging = glfwGetMouseButton(host_->handle(), GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (!dragging && watch_.settled_anew(seconds)) look_at_disk();
    name_window();
    seconds_until_keeping_ -= seconds;
    if (seconds_until_keeping_ > 0 || kept_edits_ == host_->session().edits()) return;
    const Stopwatch watch;
    try {
        keep_work();
        keeping_fails_ = false;
    } catch (const Error& error) {
        if (!std::exchange(keeping_fails_, true)) {
            host_->toasts().add(Toasts::Kind::error,
                                fmt::format("Unsaved work would not come back after a crash: {}", error.what()));
        }
    }
    if (kept_ || keeping_fails_) {
        seconds_until_keeping_ = std::max(seconds_between_keeping, watch.seconds() / keeping_share);
    }
}

void Documents::set_disk(Disk disk, std::string trouble) {
    disk_ = disk;
    disk_trouble_ = std::move(trouble);
    kept_edits_.reset();
    frames_owed_ = 3;
}

void Documents::look_at_disk() {
    std::error_code failure;
    if (!exists(origin_.file, failure) && !failure) return set_disk(Disk::gone);
    if (digest_of(origin_.file) == origin_.digest) return set_disk(Disk::same);
    set_disk(Disk::changed);
    if (!at_risk()) reload();
}

void Documents::reload() {
    Session& session = host_->session();
    const Scene before = session.document();
    const std::optional<Digest> digest = digest_of(origin_.file);
    const Folder held = session.scene().folder;
    const bool new_start =
        held.outdated(before.initial.displacement.file) || held.outdated(before.initial.velocity.file);
    try {
        // An empty file is a valid scene, but far more likely one that is about to be written.
        if (std::error_code ignored; !is_regular_file(origin_.file, ignored) || is_empty(origin_.file, ignored)) {
            throw InputError("there is nothing in it");
        }
        Scene scene = load_scene(origin_.file.string(), overrides_);
        if (full_path(held.path()) == scene.folder.path()) scene.folder = held.reread();
        // The camera stays where the user put it, unless the file moves it.
        const View written = scene.view;
        if (seen_from(written, disk_view_) == written) scene.view = seen_from(written, before.view);
        session.end_gesture();
        session.edit_document(std::move(scene));
        session.end_gesture();
        disk_view_ = written;
        warn(file_warnings(session.document()));
    } catch (const Error& error) {
        std::string trouble = error.what();
        const std::string folder = (origin_.file.parent_path() / "").string();
        if (trouble.starts_with(folder)) trouble.erase(0, folder.size());
        return set_disk(Disk::broken, printable(trouble));
    }
    const Scene after = session.document();
    session.mark_saved(after);
    origin_.digest = digest.value_or(0);
    as_presented_.reset();
    set_disk(Disk::same);
    host_->toasts().add(Toasts::Kind::success, fmt::format("Reloaded {}", printable(origin_.file.filename().string())));
    // How a wave begins shows only from the beginning.
    if (new_start || after.initial != before.initial || after.pokes != before.pokes) host_->restart();
}

void Documents::keep_work() {
    if (setup_.folder.empty() || closing_) return;
    if (at_risk()) {
        if (!kept_) kept_ = KeptWork::begin_in(setup_.folder / "unsaved");
        kept_->write({host_->session().document(), origin_}, title());
    } else {
        drop_kept_work();
    }
    kept_edits_ = host_->session().edits();
}

void Documents::drop_kept_work() {
    if (kept_) kept_->discard();
    kept_.reset();
    kept_edits_.reset();
}

void Documents::restore() {
    if (abandoned_.empty()) return;
    KeptWork::Content content = abandoned_.front().read();
    host_->open(std::move(content.scene));
    come_from(std::move(content.origin));
    host_->session().mark_unsaved();
    // The file becomes this window's, so the work is never in none.
    kept_ = std::move(abandoned_.front());
    abandoned_.erase(abandoned_.begin());
}

}  // namespace wavetank
