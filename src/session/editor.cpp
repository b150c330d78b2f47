// The selection and what can be done to it. The pointer's gestures are in editor_gestures.cpp.
#include "session/editor.hpp"

#include <utility>

#include "scene/schema/schema.hpp"

namespace wavetank {

Editor::Editor(Session& session)
    : pen(Pen::suiting(session.scene())), session_(&session), pen_scale_(session.yardstick()) {}

void Editor::choose(Tool tool) {
    if (dragging()) return;
    if (!suits(tool, session_->scene().tank)) return;
    finish();
    if (tool != Tool::select) selection_.clear();
    tool_ = tool;
}

void Editor::select(Selection selection) {
    if (dragging()) return;
    choose(Tool::select);
    selection_ = std::move(selection);
}

void Editor::toggle(const ItemId& id) {
    if (tool_ != Tool::select) choose(Tool::select);
    if (std::erase(selection_, id) == 0) selection_.push_back(id);
}

void Editor::put(const std::vector<Item>& items) {
    Scene scene = session_->scene();
    put_items(scene, items);
    session_->edit(std::move(scene));
}

/// Stops the glides of the settings in which the user has made the items differ.
void Editor::take_hold(const std::vector<Item>& before, const std::vector<Item>& after) {
    for (const Item& item : after) {
        const auto old = std::ranges::find(before, id_of(item), id_of);
        if (old == before.end()) continue;
        const auto release_changed = [&]<class T>(const T& now) {
            for (const Param<T>& param : schema<T>().params) {
                if (param.get(std::get<T>(*old)) != param.get(now)) stop_glide(item, param.info.key);
            }
        };
        std::visit(release_changed, item);
    }
}

void Editor::stop_glide(const Item& item, std::string_view key) {
    session_->release(std::string(table_of(item)) + "." + id_of(item).name + "." + std::string(key));
}

void Editor::insert(std::vector<Item> items) {
    if (items.empty() || dragging()) return;
    Scene scene = session_->scene();
    const Tank& tank = scene.tank;
    std::vector<std::vector<Vec2>> taken;
    for (const Item& item : find_items(scene, all_ids(scene))) taken.push_back(anchors_of(item));
    const double step = round_number(std::max(tank.size.x, tank.size.y) / 40);
    Vec2 offset;
    for (int n = 0; n < 50; ++n) {
        // Against an edge there may be room only the other way.
        offset = confined_offset(items, Vec2{1, -1} * (step * (n < 25 ? n : 24 - n)), tank);
        if (std::ranges::count(taken, anchors_of(placed(items.front(), {offset}, tank))) == 0) break;
    }
    for (Item& item : items) item = placed(std::move(item), {offset}, tank);
    Selection added = add_items(scene, std::move(items));
    session_->edit(std::move(scene));
    select(std::move(added));
}

void Editor::remove() {
    if (dragging()) return;
    if (!corners_.empty()) return corners_.pop_back();
    Scene scene = session_->scene();
    remove_items(scene, selection_);
    session_->edit(std::move(scene));
    selection_.clear();
}

void Editor::reorder(bool up) {
    Scene scene = session_->scene();
    reorder_items(scene, selection_, up);
    session_->edit(std::move(scene));
}

void Editor::nudge(Vec2 offset) {
    const Tank& tank = session_->scene().tank;
    const std::vector<Item> before = find_items(session_->scene(), selection_);
    std::vector<Item> items = before;
    offset = confined_offset(items, offset, tank);
    for (Item& item : items) item = placed(std::move(item), {offset}, tank);
    put(items);
    take_hold(before, items);
}

void Editor::set_key(std::string_view key, const Value& value) {
    if (key == "name" && selection_.size() == 1) {
        Scene whole = session_->document();
        rename_item(whole, selection_.front(), value.text);
        session_->edit_document(std::move(whole));
        selection_.front().name = value.text;
        return;
    }
    std::vector<Item> items = find_items(session_->scene(), selection_);
    for (Item& item : items) item = with_key(item, key, value, session_->scene());
    put(items);
    for (const Item& item : items) stop_glide(item, key);
}

}  // namespace wavetank
