#include <iterator>
#include <utility>

#include "scene/geometry/simplify.hpp"
#include "session/boats.hpp"
#include "session/editor.hpp"
#include "session/revise.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Whether all of `figure` lies under the eraser's stroke. A marker or a line of one goes at a touch.
bool is_rubbed_out(const Figure& figure, const Figure& stroke, bool at_a_touch) {
    const double stride = stroke.thickness / 4;
    for (const Path& path : figure.paths) {
        for (std::size_t n = 0; n < path.size(); ++n) {
            const Vec2 from = path[n > 0 ? n - 1 : 0];
            const int count = static_cast<int>(std::min(length(path[n] - from) / stride, 1e4)) + 1;
            for (int k = 1; k <= count; ++k) {
                const bool under = stroke.distance(from + (path[n] - from) * k / count) <= -figure.thickness / 2;
                if (under == at_a_touch) return under;
            }
        }
    }
    return !at_a_touch && !figure.inverted &&
           (!figure.filled || stroke.covers((figure.box().low + figure.box().high) / 2));
}

bool touches(const Figure& figure, const Figure& stroke) {
    const auto covered = [&](Vec2 point) { return figure.covers(point); };
    const Figure widened{.paths = stroke.paths, .thickness = stroke.thickness + figure.thickness};
    return std::ranges::any_of(stroke.paths[0], covered) || is_rubbed_out({figure.paths}, widened, true);
}

/// For what a tool draws, or for the one item that is being dragged.
Snap::Fallback snap_fallback(Tool tool, const std::vector<Item>& held) {
    const Note* note = tool == Tool::select && held.size() == 1 ? std::get_if<Note>(held.data()) : nullptr;
    const auto is = [&](NoteShape shape) { return note != nullptr && note->shape == shape; };
    if (tool == Tool::protractor || is(NoteShape::protractor)) return Snap::Fallback::surfaces;
    const bool measures = tool == Tool::ruler || tool == Tool::paths || is(NoteShape::ruler) || is(NoteShape::paths);
    return measures ? Snap::Fallback::nothing : Snap::Fallback::grid;
}

}  // namespace

Snap Editor::snap_for(const Pointer& pointer) const {
    const bool on = snapping != pointer.control && !freehand() && tool_ != Tool::boat;
    Selection moving = tool_ == Tool::select ? selection_ : Selection{};
    if (made_) moving.push_back(*made_);
    return {session_->scene(), moving, pointer.reach, on, snap_fallback(tool_, held_)};
}

Vec2 Editor::snapped(const Pointer& pointer) const {
    const Snap snap = snap_for(pointer);
    const Path& before = gesture_ == Gesture::draw ? path_ : corners_;
    if (!pointer.shift || before.empty() || freehand()) return snap.point(pointer.point);
    const Vec2 origin = gesture_ == Gesture::draw ? before.front() : before.back();
    if (tool_ != Tool::rectangle && tool_ != Tool::ellipse) return snap.aligned(origin, pointer.point);
    const Vec2 span = pointer.point - origin;
    return origin + Vec2{std::copysign(1.0, span.x), std::copysign(1.0, span.y)} * snap.size(std::abs(span.x));
}

std::vector<Handle> Editor::handles(double reach) const {
    if (tool_ != Tool::select || gesture_ == Gesture::marquee) return {};
    const Scene& scene = session_->scene();
    const std::vector<Item> items = find_items(scene, selection_);
    const Source* source = items.size() == 1 ? std::get_if<Source>(items.data()) : nullptr;
    if (source == nullptr || !source->is_hull()) return handles_of(items, scene.tank, reach);
    const Item seen = *find_item(as_seen(session_->simulation()), id_of(*source));
    return handles_of(*source, std::get<Source>(seen), scene.tank, reach);
}

std::optional<Handle> Editor::handle_at(const Pointer& pointer) const {
    std::vector<Handle> all = handles(pointer.reach);
    const auto distance = [&](const Handle& handle) { return length(handle.at - pointer.point); };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    if (nearest == all.end() || distance(*nearest) > 1.2 * pointer.reach) return std::nullopt;
    return std::move(*nearest);
}

std::optional<ItemId> Editor::hovered() const {
    if (tool_ != Tool::select || !pointer_ || dragging() || handle_at(*pointer_)) return std::nullopt;
    const auto in = [&](const Scene& scene) {
        return item_at(scene, pointer_->point, pointer_->reach, session_->time());
    };
    const Simulation& simulation = session_->simulation();
    return simulation.hulls().empty() ? in(simulation.scene()) : in(as_seen(simulation));
}

std::optional<Box> Editor::marquee() const {
    if (gesture_ != Gesture::marquee || !left_start_) return std::nullopt;
    Box box;
    box.include(start_.point);
    box.include(pointer_.value_or(start_).point);
    return box;
}

void Editor::press_to_select(const Pointer& pointer) {
    if (auto handle = handle_at(pointer)) {
        handle_ = std::move(*handle);
        gesture_ = Gesture::handle;
    } else {
        pressed_ = item_at(as_seen(session_->simulation()), pointer.point, pointer.reach, session_->time());
        const bool chosen = pressed_ && std::ranges::count(selection_, *pressed_) > 0;
        if (!pointer.shift && !chosen) selection_ = pressed_ ? Selection{*pressed_} : Selection{};
        gesture_ = pressed_ && (chosen || !pointer.shift) ? Gesture::move : Gesture::marquee;
    }
    dragged_ = held_ = find_items(session_->scene(), selection_);
}

void Editor::press_to_steer(const Pointer& pointer) {
    const std::optional<std::string> name = nearest_boat(session_->simulation(), pointer.point);
    if (name && !pointer.shift) {
        pressed_ = id_of(Source{.name = *name});
        steer(pointer.point);
    } else {
        Scene scene = session_->scene();
        pressed_ = add_items(scene, {drawn(tool_, {tidy(pointer.point, scene.tank)}, pen, scene)}).front();
        session_->edit(std::move(scene));
    }
    gesture_ = Gesture::steer;
}

/// The boat gives up any course of its own, and sails there by itself.
void Editor::steer(Vec2 point) {
    const std::vector<Item> before = find_items(session_->scene(), {*pressed_});
    if (before.empty()) return;
    Source boat = std::get<Source>(before.front());
    const Tank& tank = session_->scene().tank;
    boat.position = clamped(tidy(point, tank), tank);
    boat.motion = Motion::straight;
    boat.velocity = {};
    put({boat});
    take_hold(before, {boat});
}

void Editor::add_corner(const Pointer& pointer) {
    const Vec2 point = snapped(pointer);
    const auto near = [&](Vec2 corner) { return corner == point || length(corner - pointer.point) <= pointer.reach; };
    if (corners_.empty() || !(near(corners_.front()) || near(corners_.back()))) return corners_.push_back(point);
    if (corners_.size() >= 3) finish();
}

void Editor::finish() {
    const Path corners = std::exchange(corners_, {});
    if (corners.size() < 3) return;
    draw(corners);
    made_.reset();
    tool_ = Tool::select;
}

void Editor::press(const Pointer& pointer) {
    if (dragging() || tool_ == Tool::poke) return;
    pointer_ = start_ = pointer;
    left_start_ = false;
    pressed_.reset();
    held_.clear();
    if (tool_ == Tool::select) return press_to_select(pointer);
    if (tool_ == Tool::boat) return press_to_steer(pointer);
    if (tool_ == Tool::polygon) return add_corner(pointer);
    path_ = {snapped(pointer)};
    gesture_ = Gesture::draw;
}

void Editor::move(const Pointer& pointer) {
    pointer_ = pointer;
    if (!dragging()) return;
    left_start_ = left_start_ || length(pointer.point - start_.point) > 0.6 * pointer.reach;
    unsettled_ = left_start_;
    if (gesture_ == Gesture::draw && freehand() && length(pointer.point - path_.back()) > pointer.reach / 3) {
        path_.push_back(snapped(pointer));
    }
}

void Editor::draw(const Path& path) {
    Scene scene = session_->scene();
    if (made_) remove_items(scene, {*made_});
    const ItemId id = add_items(scene, {drawn(tool_, path, pen, scene)}).front();
    session_->edit(std::move(scene));
    made_ = id;
    if (!freehand()) selection_ = {id};
}

/// Changes only what the drag changes, as the scene's own changes may have played on since the press.
void Editor::drag_to(std::vector<Item> items) {
    Scene before = session_->scene();
    Scene after = before;
    put_items(before, dragged_);
    put_items(after, items);
    session_->edit(carried(before, after, session_->scene()));
    take_hold(dragged_, items);
    dragged_ = std::move(items);
}

void Editor::follow(const Pointer& pointer) {
    const Tank& tank = session_->scene().tank;
    const Vec2 travel = pointer.point - start_.point;
    if (gesture_ == Gesture::steer) {
        steer(pointer.point);
    } else if (gesture_ == Gesture::handle) {
        drag_to(handle_.drag({handle_.at + travel, snap_for(pointer), pointer.shift}));
    } else if (gesture_ == Gesture::move) {
        const auto grabbed = std::ranges::find(held_, *pressed_, id_of);
        const Vec2 anchor =
            std::ranges::min(anchors_of(*grabbed), {}, [&](Vec2 at) { return length(at - start_.point); });
        Vec2 offset = snap_for(pointer).point(anchor + travel) - anchor;
        if (pointer.shift) (std::abs(travel.x) > std::abs(travel.y) ? offset.y : offset.x) = 0;
        offset = confined_offset(held_, offset, tank);
        std::vector<Item> items = held_;
        for (Item& item : items) item = placed(std::move(item), {offset}, tank);
        drag_to(std::move(items));
    } else if (gesture_ == Gesture::draw && freehand()) {
        draw(simplified(path_, pointer.reach / 8));
    } else if (gesture_ == Gesture::draw) {
        if (const Vec2 end = snapped(pointer); end != path_.front()) draw({path_.front(), end});
    }
}

void Editor::settle() {
    const Scene& scene = session_->scene();
    if (std::exchange(pen_scale_, session_->yardstick()) != session_->yardstick()) pen = Pen::suiting(scene);
    if (!suits(tool_, scene.tank)) choose(Tool::poke);
    if (std::exchange(unsettled_, false) && pointer_) {
        try {
            follow(*pointer_);
        } catch (const InputError&) {
            return;  // a shape can pass through a degenerate form on the way, and waits at the last good one
        }
    }
    if (dragging() || selection_.empty()) return;
    const std::vector<Item> present = find_items(session_->scene(), selection_);
    selection_.resize(present.size());
    std::ranges::transform(present, selection_.begin(), id_of);
}

/// Removes what the stroke has covered whole, and the stroke too unless there is something left for it to cut.
void Editor::rub_out(const ItemId& eraser) {
    Scene scene = session_->scene();
    const Figure stroke = figure_of(*find_item(scene, eraser), scene.tank);
    Selection gone;
    bool cuts = false;
    for (const Item& item : find_items(as_seen(session_->simulation()), all_ids(scene))) {
        const Figure figure = figure_of(item, scene.tank);
        const bool object = std::holds_alternative<Object>(item);
        if (id_of(item) == eraser) continue;
        if (is_rubbed_out(figure, stroke, !object)) {
            gone.push_back(id_of(item));
        } else if (object) {
            cuts = cuts || touches(figure, stroke);
        }
    }
    if (!cuts) gone.push_back(eraser);
    remove_items(scene, gone);
    session_->edit(std::move(scene));
}

void Editor::release(const Pointer& pointer) {
    if (!dragging()) return;
    move(pointer);
    settle();
    const std::optional<Box> box = marquee();
    const Gesture gesture = std::exchange(gesture_, Gesture::none);
    if (box) {
        // Finding them again leaves each once, in the scene's order.
        std::ranges::move(items_within(as_seen(session_->simulation()), *box), std::back_inserter(selection_));
        settle();
    } else if (pressed_ && !left_start_ && gesture != Gesture::steer) {
        start_.shift ? toggle(*pressed_) : select({*pressed_});
    }
    if (gesture != Gesture::draw) return;
    if (!made_) draw({path_.front()});
    const ItemId made = *std::exchange(made_, {});
    if (tool_ == Tool::eraser) rub_out(made);
    if (!info_of(tool_).stays) tool_ = Tool::select;
}

void Editor::escape() {
    if (std::exchange(gesture_, Gesture::none) != Gesture::none) {
        unsettled_ = false;
        made_.reset();
        session_->abandon_gesture();
    } else if (!corners_.empty()) {
        corners_.clear();
    } else if (tool_ == Tool::select && !selection_.empty()) {
        selection_.clear();
    } else {
        choose(Tool::poke);
    }
}

}  // namespace wavetank
