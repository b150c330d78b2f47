#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/panels/documents/paths.hpp"
#include "gui/panels/documents/typing.hpp"
#include "gui/panels/part.hpp"

namespace wavetank {

/// The dialog that asks for a file to open or to save.
class Chooser {
public:
    /// Starts where the suggestion lies, if it names a folder, or else where the last choice was made, or else in the
    /// first of the places.
    void ask(FileRequest request, std::vector<ChooserPlace> places);
    /// The next question starts in the first of its places.
    void forget_folder() { last_folder_.clear(); }
    void cancel() { open_ = false; }
    [[nodiscard]] bool shown() const { return open_; }

    /// Call it in every frame.
    void draw(Gui& gui, Commands& commands);

private:
    [[nodiscard]] bool saving() const { return request_.purpose == FileRequest::Purpose::save; }

    void look_at(std::filesystem::path folder);
    void keep_name();
    void select(std::size_t entry);
    void submit(Commands& commands);
    void submit_to_save(std::filesystem::path path, Commands& commands);
    void finish(const std::filesystem::path& path, Commands& commands);
    void make_folder();
    void take_keys(Gui& gui);

    void draw_trail(Gui& gui);
    void draw_places(Gui& gui, ImVec2 size);
    void draw_entry(Gui& gui, std::size_t entry, Commands& commands);
    void draw_entries(Gui& gui, ImVec2 size, Commands& commands);
    void draw_formats(Gui& gui, ImVec2 size);
    void draw_footer(Gui& gui, Commands& commands);

    FileRequest request_;
    std::vector<ChooserPlace> places_;
    std::filesystem::path folder_;
    std::filesystem::path last_folder_;
    std::optional<std::filesystem::path> next_folder_;  ///< entered once the list has been drawn
    FolderListing listing_;
    std::optional<std::size_t> selected_;
    std::optional<std::size_t> scroll_to_;
    std::optional<std::size_t> pressed_;  ///< the entry that the last click was on
    TypedLine name_;
    std::string kept_name_;             ///< what the name goes back to in another folder
    std::filesystem::path to_replace_;  ///< while the user is asked about it
    std::string complaint_;
    bool naming_folder_ = false;
    bool all_files_ = false;
    bool open_ = false;
};

}  // namespace wavetank
