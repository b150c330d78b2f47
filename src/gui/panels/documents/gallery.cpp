#include "gui/panels/documents/gallery.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/image_read.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr float topics_width = 156;
constexpr float least_card_width = 172;
constexpr float card_gap = 14;
constexpr float card_label_height = 30;
constexpr float card_rounding = 7;
constexpr float description_height = 70;
/// Room for the ring round a card.
constexpr float ring_room = 4;

void paint_placeholder(ImDrawList& list, Area area, float unit) {
    list.AddRectFilled(area.low, area.high, theme::raised, card_rounding * unit);
    for (const float radius : {0.08F, 0.2F, 0.32F}) {
        list.AddCircle(area.center(), radius * area.height(), theme::pressed, 0, 2 * unit);
    }
}

/// A small label in the corner of a picture.
void paint_corner_label(const Gui& gui, ImVec2 corner, std::string_view text) {
    const float unit = gui.scale();
    const ImFont* font = gui.font(Font::small);
    const ImVec2 size = text_size(font, text) + ImVec2(14, 4) * unit;
    const ImVec2 low = corner + ImVec2(6, 6) * unit;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, low + size, theme::scrim, size.y / 2);
    paint_text(list, font, low + size * 0.5F, {0.5, 0.5}, theme::accent, text);
}

}  // namespace

void GalleryBrowser::show() {
    // Without a search, it opens where it was left.
    const bool searched = !search_.text().empty();
    search_.offer("");
    search_.ignore_shortcut('g');
    filter();
    to_top_ = searched;
    open_ = true;
}

void GalleryBrowser::filter() {
    found_ = find_exhibits(topic_, search_.text());
    pointed_ = found_.empty() || trim(search_.text()).empty() ? nullptr : found_.front();
    to_top_ = true;
}

const gl::Texture* GalleryBrowser::thumbnail(const Exhibit& exhibit) {
    if (exhibit.thumbnail.empty()) return nullptr;
    if (const auto known = thumbnails_.find(exhibit.name); known != thumbnails_.end()) return &known->second;
    const Image image = decode_image(exhibit.thumbnail, std::string(exhibit.name));
    gl::Texture texture("thumbnail");
    texture.resize(image.width, image.height, GL_RGBA8);
    texture.upload(std::span<const unsigned char>(image.rgba));
    return &thumbnails_.emplace(exhibit.name, std::move(texture)).first->second;
}

void GalleryBrowser::take_arrows(Gui& gui, std::size_t columns) {
    const auto row = static_cast<std::ptrdiff_t>(columns);
    const std::ptrdiff_t step = (gui.tapped(GLFW_KEY_RIGHT) ? 1 : 0) - (gui.tapped(GLFW_KEY_LEFT) ? 1 : 0) +
                                (gui.tapped(GLFW_KEY_DOWN) ? row : 0) - (gui.tapped(GLFW_KEY_UP) ? row : 0);
    if (step == 0 || found_.empty()) return;
    const std::ptrdiff_t to = pointed_ != nullptr ? std::ranges::find(found_, pointed_) - found_.begin() + step : 0;
    pointed_ = found_[std::clamp<std::ptrdiff_t>(to, 0, std::ssize(found_) - 1)];
    follow_pointed_ = true;
}

void GalleryBrowser::draw_header(Gui& gui) {
    const float unit = gui.scale();
    const float height = 32 * unit;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, gui.font(Font::large), start + ImVec2(theme::gap * unit, height / 2), {0, 0.5}, theme::text,
               "Gallery");

    const float left = (topics_width + ring_room) * unit;
    const float width = std::clamp(room - left - height - theme::gap * unit, 40 * unit, 380 * unit);
    ImGui::SetCursorScreenPos({start.x + left, start.y});
    const std::string before = search_.text();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(height, (height - ImGui::GetFontSize()) / 2));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, height / 2);
    const bool entered = search_.draw(gui, "gallery.search", width, "Search");
    ImGui::PopStyleVar(2);
    paint_text(list, gui.font(Font::small), start + ImVec2(left + 18 * unit, height / 2), {0.5, 0.5}, theme::muted,
               icon::search);
    if (search_.text() != before) {
        if (before.empty()) topic_.clear();
        filter();
    }
    if (entered) chosen_ = pointed_;
    ImGui::SetCursorScreenPos({start.x + room - height, start.y});
    if (button(gui, "gallery.close", icon::close, {height, height}, {.text = theme::muted})) open_ = false;
}

void GalleryBrowser::draw_topics(Gui& gui, ImVec2 size) {
    const float unit = gui.scale();
    ImGui::BeginChild("topics", size);
    const auto row = [&](const std::string& topic) {
        const bool on = topic == topic_;
        const ButtonLook look{.text = on ? theme::text : theme::muted,
                              .fill = on ? theme::raised : 0,
                              .font = on ? Font::strong : Font::text,
                              .align = 0};
        if (button(gui, "gallery.topic." + (topic.empty() ? "all" : topic),
                   topic.empty() ? "All scenes" : capitalized(topic), {ImGui::GetContentRegionAvail().x, 30 * unit},
                   look)) {
            topic_ = topic;
            filter();
        }
        const auto count = std::ranges::count_if(exhibits(), [&](const Exhibit& exhibit) {
            return topic.empty() || std::ranges::count(exhibit.topics, topic) > 0;
        });
        paint_text(*ImGui::GetWindowDrawList(), gui.font(Font::small), ImGui::GetItemRectMax() - ImVec2(10, 15) * unit,
                   {1, 0.5}, on ? theme::accent : theme::faint, std::to_string(count));
    };
    row("");
    for (const std::string& topic : exhibit_topics()) row(topic);
    ImGui::EndChild();
}

void GalleryBrowser::draw_card(Gui& gui, const Exhibit& exhibit, float width, bool current) {
    const float unit = gui.scale();
    const float height = std::round(width * 9 / 16);
    ImGui::PushID(&exhibit);
    if (ImGui::InvisibleButton("card", {width, height + card_label_height * unit})) chosen_ = &exhibit;
    ImGui::PopID();
    gui.name_item(fmt::format("scene.{}", exhibit.name));
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    const bool stirred = moved.x != 0 || moved.y != 0 || ImGui::GetIO().MouseWheel != 0;
    if (ImGui::IsItemHovered() && stirred) pointed_ = &exhibit;
    const bool pointed = pointed_ == &exhibit;
    if (pointed && std::exchange(follow_pointed_, false)) ImGui::SetScrollHereY();
    if (!ImGui::IsItemVisible()) return;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Area picture{ImGui::GetItemRectMin(), ImGui::GetItemRectMin() + ImVec2(width, height)};
    if (const gl::Texture* texture = thumbnail(exhibit)) {
        list.AddImageRounded(texture_id(texture->id()), picture.low, picture.high, {0, 0}, {1, 1}, IM_COL32_WHITE,
                             card_rounding * unit);
    } else {
        paint_placeholder(list, picture, unit);
    }
    list.AddRect(picture.low, picture.high, IM_COL32(255, 255, 255, 22), card_rounding * unit);
    if (pointed) {
        const ImVec2 out = ImVec2(2, 2) * unit;
        list.AddRect(picture.low - out, picture.high + out, theme::accent, (card_rounding + 2) * unit, 0, 2 * unit);
    }
    if (current) paint_corner_label(gui, picture.low, "Showing");
    const ImFont* font = gui.font(text_size(gui.font(Font::text), exhibit.title).x > width ? Font::small : Font::text);
    paint_text(list, font, {picture.low.x + unit, picture.high.y + 15 * unit}, {0, 0.5},
               pointed ? theme::accent : theme::text, fitted(font, exhibit.title, width));
}

void GalleryBrowser::draw_cards(Gui& gui, ImVec2 size, std::string_view current) {
    const float unit = gui.scale();
    ImGui::BeginChild("cards", size, false, ImGuiWindowFlags_NoNav);
    if (std::exchange(to_top_, false)) ImGui::SetScrollY(0);
    const float gap = std::round(card_gap * unit);
    const float inset = std::round(ring_room * unit);
    const float room = size.x - ImGui::GetStyle().ScrollbarSize - 3 * inset + gap;
    const float across = std::max(std::floor(room / (least_card_width * unit + gap)), 1.0F);
    const float width = std::max(std::floor(room / across - gap), 16.0F);
    const auto columns = static_cast<std::size_t>(across);
    take_arrows(gui, columns);

    // The topics run on like the chapters of a book: each is named over its first card, and no row is left short.
    const bool chapters = topic_.empty() && trim(search_.text()).empty();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float above = std::round((chapters ? 24 : 6) * unit);
    const float pitch = above + std::round(width * 9 / 16 + (card_label_height + 6) * unit);
    for (std::size_t n = 0; n < found_.size(); ++n) {
        const std::size_t row = n / columns;
        ImGui::SetCursorPos(
            {inset + static_cast<float>(n % columns) * (width + gap), above + static_cast<float>(row) * pitch});
        const std::string& topic = found_[n]->topics.front();
        const bool first = n == 0 || topic != found_[n - 1]->topics.front();
        if (chapters) {
            const ImVec2 at = ImGui::GetCursorScreenPos() - ImVec2(0, std::round(14 * unit));
            float from = n % columns == 0 ? 0 : -gap;
            if (first || n % columns == 0) {
                from = paint_text(list, gui.font(first ? Font::strong : Font::small), at, {0, 0.5},
                                  first ? theme::text : theme::faint, capitalized(topic)) +
                       theme::gap * unit;
            }
            list.AddRectFilled(at + ImVec2(from, 1), at + ImVec2(width, 2), theme::pressed);
        }
        draw_card(gui, *found_[n], width, found_[n]->name == current);
    }
    if (found_.empty()) {
        paint_text(list, gui.font(Font::text), ImGui::GetWindowPos() + size * 0.5F, {0.5, 0.5}, theme::muted,
                   "No scene here has all of those words");
    }
    ImGui::EndChild();
}

void GalleryBrowser::draw_caption(const Gui& gui) const {
    const float unit = gui.scale();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::GetWindowDrawList()->AddRectFilled(start, start + ImVec2(width, 1), theme::line);
    ImGui::SetCursorScreenPos(start + ImVec2(theme::gap, 12) * unit);
    ImGui::BeginGroup();
    if (pointed_ != nullptr) {
        paragraph(gui.font(Font::strong), theme::text, pointed_->title);
        paragraph(gui.font(Font::text), theme::muted, pointed_->description);
    } else {
        paragraph(gui.font(Font::text), theme::faint, "Point at a scene to read about it, and click to open it.");
    }
    ImGui::EndGroup();
}

std::optional<std::string_view> GalleryBrowser::draw(Gui& gui, std::string_view current) {
    const float unit = gui.scale();
    const ImVec2 most = gui.size() - ImVec2(40, 32) * unit;
    const ImVec2 size{std::clamp(most.x, 200 * unit, 1380 * unit), std::clamp(most.y, 200 * unit, 900 * unit)};
    if (!begin_dialog(gui, "gallery", open_, size)) return std::nullopt;
    draw_header(gui);
    ImGui::Dummy({0, 4 * unit});
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const bool described = room.y > 4 * description_height * unit;
    const float height = std::max(room.y - (described ? description_height * unit : 0), 1.0F);
    const float side = room.x > 3 * topics_width * unit ? topics_width * unit : 0;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 2 * unit));
    if (side > 0) {
        draw_topics(gui, {side - theme::margin * unit, height});
        ImGui::SameLine(0, theme::margin * unit);
    }
    draw_cards(gui, {std::max(room.x - side, 1.0F), height}, current);
    if (described) draw_caption(gui);
    ImGui::PopStyleVar();

    const Exhibit* chosen = std::exchange(chosen_, nullptr);
    if (chosen != nullptr) open_ = false;
    if (!open_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen != nullptr ? std::optional(chosen->name) : std::nullopt;
}

}  // namespace wavetank
