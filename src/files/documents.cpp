#include "files/documents.hpp"

#include <fmt/core.h>

#include "scene/load.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace wavetank {
namespace {

struct Listing {
    std::string_view name;
    std::string title;
    std::string description;
};

const std::vector<Listing>& builtin_listings() {
    static const std::vector<Listing> listings = [] {
        std::vector<Listing> all;
        for (const std::string_view name : builtin_scene_names()) {
            Scene scene = builtin_scene(name);
            all.push_back({name, std::move(scene.title), std::move(scene.description)});
        }
        std::ranges::sort(all, {}, &Listing::title);
        return all;
    }();
    return listings;
}

void scene_picker(Documents& documents, Gui& gui, const std::string& title, float room, Commands& commands) {
    const float unit = gui.scale();
    const float width = std::min(text_size(gui.font(Font::strong), title).x + 34 * unit, room);
    if (!begin_dropdown(gui, "scene", title, {width, theme::tool_side * unit}, {.font = Font::strong})) {
        return tooltip(gui, "Open a built-in scene");
    }
    const std::vector<Listing>& listings = builtin_listings();
    const std::size_t columns = gui.size().x > 600 * unit ? 2 : 1;
    const std::size_t rows = (listings.size() + columns - 1) / columns;
    for (std::size_t n = 0; n < listings.size(); ++n) {
        if (n % rows == 0) ImGui::BeginGroup();
        const Listing& listing = listings[n];
        const ButtonLook look{.text = listing.title == title ? theme::accent : theme::text, .align = 0};
        if (button(gui, fmt::format("scene.{}", listing.name), listing.title, ImVec2(250, 26) * unit, look)) {
            commands.emplace_back([&documents, name = listing.name] { documents.open(std::string(name)); });
            ImGui::CloseCurrentPopup();
        }
        tooltip(gui, listing.description);
        if ((n + 1) % rows != 0 && n + 1 < listings.size()) continue;
        ImGui::EndGroup();
        ImGui::SameLine();
    }
    ImGui::EndPopup();
}

}  // namespace

void Documents::open(const std::string& name) {
    host_->open(load_scene(name));
}

void Documents::open_unsaved(Scene scene) {
    host_->open(std::move(scene));
}

void Documents::choose_file(FileRequest request) {
    chooser_.ask(std::move(request), usual_places(host_->session().scene().folder, host_->capture_folder(), {}));
}

void Documents::quit() {
    host_->close();
}

void Documents::draw(Slot slot, Sheet& sheet) {
    if (slot == Slot::dialogs) chooser_.draw(sheet.gui, sheet.commands);
    if (slot != Slot::title) return;
    const std::string& title = sheet.model.session->scene().title;
    scene_picker(*this, sheet.gui, title.empty() ? "Untitled" : title, sheet.area.width(), sheet.commands);
}

}  // namespace wavetank
