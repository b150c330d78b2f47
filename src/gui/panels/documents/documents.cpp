#include "gui/panels/documents/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "gui/panels/documents/recent_files.hpp"
#include "gui/widgets/format.hpp"
#include "io/text.hpp"
#include "scene/import/open.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/save.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view recent_list = "recent.txt";
constexpr std::size_t most_warnings_shown = 6;

SceneOrigin origin_named(const std::string& name, bool imported) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(name, ignored)) {
        if (imported) return {.source = full_path(name)};
        return {.file = full_path(name), .digest = digest_of(name).value_or(0)};
    }
    if (std::ranges::count(builtin_scene_names(), lower(name)) > 0) return {.builtin = lower(name)};
    return {};
}

}  // namespace

std::string Documents::title() const {
    const std::string& own = host_->session().scene().title;
    if (!trim(own).empty()) return printable(own.substr(0, own.find('\n')));
    return origin_.path().empty() ? "Untitled" : printable(origin_.path().stem().string());
}

bool Documents::at_risk() const {
    const Session& session = host_->session();
    std::error_code ignored;
    if (disk_ == Disk::gone || (disk_ == Disk::broken && file_size(origin_.file, ignored) == 0)) return true;
    if (!session.modified()) return false;
    if (as_imported_ && !Revision(*as_imported_).differs_from(Revision(session.document()))) return false;
    return !as_presented_ || !only_sliders_moved(*as_presented_, session.document());
}

std::vector<std::filesystem::path> Documents::recent() const {
    return setup_.folder.empty() ? std::vector<std::filesystem::path>() : recent_files(setup_.folder / recent_list);
}

void Documents::started(bool another_scene) {
    if (!another_scene) return;
    offering_kinds_ = false;
    close_dialogs();
    drop_kept_work();
    come_from({});
    if (!std::exchange(begun_, true)) {
        come_from(origin_named(setup_.origin, setup_.imported));
        overrides_ = setup_.overrides;
        if (setup_.imported && origin_.builtin.empty()) host_->session().mark_unsaved();
        if (setup_.imported) as_imported_ = host_->session().document();
        warn(setup_.warnings);
        if (!setup_.folder.empty()) abandoned_ = KeptWork::abandoned_in(setup_.folder / "unsaved");
    }
    window_title_.clear();
    name_window();
}

void Documents::come_from(SceneOrigin origin) {
    origin_ = std::move(origin);
    overrides_.clear();
    as_imported_.reset();
    as_presented_.reset();
    page_.reset();
    watch_ = FileWatch(origin_.file);
    disk_view_ = host_->session().document().view;
    set_disk(Disk::same);
    if (origin_.path().empty()) return;
    chooser_.forget_folder();
    if (!setup_.folder.empty()) note_recent_file(setup_.folder / recent_list, origin_.path());
}

void Documents::warn(const std::vector<std::string>& warnings) {
    if (warnings.empty()) return;
    std::string text;
    for (std::size_t n = 0; n < std::min(warnings.size(), most_warnings_shown); ++n) {
        text += (n > 0 ? "\n" : "") + capitalized(warnings[n]);
    }
    if (warnings.size() > most_warnings_shown) {
        text += fmt::format("\n…and {} more, which `wavetank import` lists", warnings.size() - most_warnings_shown);
    }
    host_->toasts().add(Toasts::Kind::error, text);
}

void Documents::close_dialogs() {
    question_.reset();
    chooser_.cancel();
    gallery_.cancel();
}

void Documents::after_asking(const DeferredCall& next) {
    if (!at_risk()) return next();
    close_dialogs();
    question_ = {"unsaved",
                 fmt::format("Save “{}” first?", title()),
                 disk_ == Disk::gone ? "Its file is no longer on disk." : "Your changes have not been saved.",
                 {{"save", origin_.file.empty() ? "Save…" : "Save", [this, next] { save(next); }},
                  {"discard", "Don't save", next},
                  {"cancel", "Cancel", {}}}};
}

void Documents::show(Opened opened, const std::string& name) {
    SceneOrigin origin = origin_named(name, !opened.native);
    host_->open(std::move(opened.scene));
    come_from(std::move(origin));
    if (!opened.native && origin_.builtin.empty()) {
        host_->session().mark_unsaved();
        if (!name.empty()) as_imported_ = host_->session().document();
    }
    warn(opened.warnings);
}

void Documents::open(const std::string& name) {
    Opened opened = open_scene(name);
    if (!at_risk()) return show(std::move(opened), name);
    // It is read again, as the answer may be to save over it.
    after_asking([this, name] { show(open_scene(name), name); });
}

void Documents::open_unsaved(Scene scene, std::vector<std::string> warnings) {
    after_asking([this, opened = Opened{std::move(scene), std::move(warnings)}] { show(opened, ""); });
}

void Documents::turn_page(bool forward) {
    if (origin_.builtin.empty() && origin_.path().empty()) {
        return host_->toasts().add(Toasts::Kind::refusal, "Save this scene to page through the others in its folder");
    }
    // A broken file says why, and is passed over, so that a lesson can go on.
    for (const std::string& name : pages_from(origin_, forward)) {
        const auto turn = [&] {
            if (origin_.builtin.empty()) return open(name);
            after_asking([this, name] { open_builtin(name); });
        };
        if (host_->attempt(turn)) return;
    }
    host_->toasts().add(Toasts::Kind::refusal, forward ? "This is the last scene" : "This is the first scene");
}

/// Unlike open(), it is not misled by a file of the same name in the working folder.
void Documents::open_builtin(const std::string& name) {
    host_->open(builtin_scene(name));
    come_from({.builtin = name});
}

void Documents::choose_file(FileRequest request) {
    close_dialogs();
    chooser_.ask(std::move(request), usual_places(origin_.path().parent_path(), host_->capture_folder(), recent()));
}

void Documents::save(const DeferredCall& next) {
    std::error_code ignored;
    if (origin_.file.empty() || !is_directory(origin_.file.parent_path(), ignored)) return save_as(next);
    if (digest_of(origin_.file).value_or(origin_.digest) == origin_.digest) return write(origin_.file, next);
    close_dialogs();
    question_ = {"overwrite",
                 fmt::format("{} has changed on disk", printable(origin_.file.filename().string())),
                 "Saving over it loses what was changed there.",
                 {{"save_as", "Save as…", [this, next] { save_as(next); }},
                  {"accept", "Save over it", [this, next, file = origin_.file] { write(file, next); }},
                  {"cancel", "Cancel", {}}}};
}

void Documents::save_as(const DeferredCall& next) {
    std::filesystem::path name = origin_.path().filename().replace_extension(".toml");
    if (origin_.path().empty()) name = file_stem_for(title()) + ".toml";
    if (name == origin_.source.filename()) name = name.stem().concat("-imported.toml");
    choose_file({FileRequest::Purpose::save,
                 "Save the scene",
                 {".toml"},
                 (origin_.path().parent_path() / name).string(),
                 [this, next](const std::filesystem::path& file) { write(file, next); }});
}

void Documents::write(const std::filesystem::path& file, const DeferredCall& next) {
    if (std::error_code ignored; equivalent(file, origin_.source, ignored)) {
        throw InputError(
            fmt::format("the scene was imported from {}, so save it under another name", shown_path(file)));
    }
    Session& session = host_->session();
    const Scene saved = save_scene(session.document(), file);
    // It is saved even if a file that it names has gone.
    if (!host_->attempt([&] { session.mark_saved(saved); })) session.mark_saved(session.document());
    come_from(origin_named(file.string(), false));
    drop_kept_work();
    host_->announce(file);
    if (next) next();
}

void Documents::quit() {
    after_asking([this] {
        closing_ = true;
        drop_kept_work();
        host_->close();
    });
}

bool Documents::act(Action action) {
    switch (action) {
        case Action::new_scene:
            after_asking([this] {
                host_->open(blank_scene());
                offering_kinds_ = true;
            });
            break;
        case Action::open:
            choose_file({.title = "Open a scene or a picture",
                         .extensions = {".toml", ".txt", ".xml", ".png", ".jpg", ".jpeg"},
                         .chosen = [this](const std::filesystem::path& file) { open(file.string()); }});
            break;
        case Action::save: save({}); break;
        case Action::save_as: save_as({}); break;
        case Action::gallery:
            close_dialogs();
            gallery_.show();
            break;
        case Action::next_scene: turn_page(true); break;
        case Action::previous_scene: turn_page(false); break;
        default: return false;
    }
    return true;
}

}  // namespace wavetank
