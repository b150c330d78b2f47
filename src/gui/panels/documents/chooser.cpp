#include "gui/panels/documents/chooser.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/files.hpp"
#include "io/text.hpp"

// What the chooser does. chooser_view.cpp draws it.
namespace wavetank {

void Chooser::ask(FileRequest request, std::vector<ChooserPlace> places) {
    request_ = std::move(request);
    places_ = std::move(places);
    const std::filesystem::path suggestion = request_.suggestion;
    std::error_code ignored;
    std::filesystem::path start = places_.empty() ? full_path(".") : places_.front().folder;
    if (is_directory(last_folder_, ignored)) start = last_folder_;
    const bool placed = suggestion.is_absolute();
    if (placed && is_directory(suggestion.parent_path(), ignored)) start = full_path(suggestion.parent_path());
    kept_name_ = saving() ? printable(placed ? suggestion.filename().string() : request_.suggestion) : "";
    // A title may have been made into the name.
    std::ranges::replace(kept_name_, '/', '-');
    all_files_ = false;
    open_ = true;
    look_at(start);
}

void Chooser::look_at(std::filesystem::path folder) {
    folder_ = std::move(folder);
    listing_ = list_folder(folder_, all_files_ ? std::span<const std::string>() : request_.extensions);
    selected_ = pressed_ = std::nullopt;
    scroll_to_ = 0;
    next_folder_.reset();
    to_replace_.clear();
    complaint_.clear();
    naming_folder_ = false;
    name_.offer(kept_name_);
}

/// A name that was typed to save under comes along to another folder.
void Chooser::keep_name() {
    const std::string& text = name_.text();
    std::error_code ignored;
    const bool plain = text.find('/') == std::string::npos && !is_directory(typed_path(text, folder_), ignored);
    const bool names_folder = naming_folder_ || (selected_ && text == printable(listing_.entries[*selected_].name));
    if (saving() && plain && !names_folder) kept_name_ = text;
}

void Chooser::select(std::size_t entry) {
    keep_name();
    selected_ = entry;
    const auto& [name, folder] = listing_.entries[entry];
    if (saving() && !folder) kept_name_ = printable(name);
    name_.offer(printable(name));
    to_replace_.clear();
    complaint_.clear();
    naming_folder_ = false;
}

void Chooser::submit(Commands& commands) {
    if (!to_replace_.empty()) return finish(to_replace_, commands);
    if (trim(name_.text()).empty()) return;
    if (naming_folder_) {
        commands.emplace_back(DeferredCall([this] { make_folder(); }));
        return;
    }
    // A name that is shown may not be the name on disk.
    const bool listed = selected_ && name_.text() == printable(listing_.entries[*selected_].name);
    std::filesystem::path path =
        listed ? folder_ / listing_.entries[*selected_].name : typed_path(name_.text(), folder_);
    std::error_code failure;
    for (const std::string& extension : request_.extensions) {
        if (!saving() && !exists(path, failure) && std::filesystem::exists(path.string() + extension, failure))
            path += extension;
    }
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (is_directory(status)) {
        next_folder_ = path;
    } else if (name_.text().ends_with('/')) {
        complaint_ = fmt::format("There is no folder {}", shown_path(path));
    } else if (saving()) {
        submit_to_save(path, commands);
    } else if (is_regular_file(status)) {
        finish(path, commands);
    } else {
        complaint_ = fmt::format("{}: {}", printable(path.filename().string()),
                                 failure ? lower(failure.message()) : "this is not an ordinary file");
    }
}

void Chooser::submit_to_save(std::filesystem::path path, Commands& commands) {
    const std::vector<std::string>& extensions = request_.extensions;
    if (!extensions.empty() && std::ranges::count(extensions, lower_extension(path)) == 0) path += extensions.front();
    std::error_code failure;
    if (!is_directory(path.parent_path(), failure)) {
        complaint_ = fmt::format("There is no folder {}", shown_path(path.parent_path()));
        return;
    }
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (status.type() == std::filesystem::file_type::not_found) return finish(path, commands);
    if (is_regular_file(status)) {
        to_replace_ = path;
    } else {
        complaint_ = fmt::format("That name cannot be used: {}",
                                 failure ? lower(failure.message()) : "something other than a file has it");
    }
}

void Chooser::finish(const std::filesystem::path& path, Commands& commands) {
    last_folder_ = path.parent_path();
    commands.emplace_back([chosen = request_.chosen, path] { chosen(path); });
    open_ = false;
}

void Chooser::make_folder() {
    const std::filesystem::path path = typed_path(name_.text(), folder_);
    std::error_code failure;
    create_directories(path, failure);
    if (!failure) return look_at(path);
    complaint_ = fmt::format("The folder cannot be made: {}", lower(failure.message()));
}

void Chooser::take_keys(Gui& gui) {
    const bool down = gui.take_tap(GLFW_KEY_DOWN);
    const bool up = gui.take_tap(GLFW_KEY_UP);
    if (down == up || listing_.entries.empty()) return;
    const std::size_t last = listing_.entries.size() - 1;
    std::size_t next = down ? 0 : last;
    if (selected_) next = down ? std::min(*selected_ + 1, last) : std::max<std::size_t>(*selected_, 1) - 1;
    select(next);
    scroll_to_ = next;
}

}  // namespace wavetank
