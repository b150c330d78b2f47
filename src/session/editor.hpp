#pragma once

#include <optional>
#include <vector>

#include "session/handles.hpp"
#include "session/session.hpp"
#include "session/tools.hpp"

namespace wavetank {

struct Pointer {
    Vec2 point;
    double reach = 0;  ///< how near, in metres, counts as pointing at something
    bool shift = false;
    bool control = false;  ///< Ctrl is held, which inverts the snapping switch
};

/// The tools and the selection, which turn the pointer's gestures into edits of a session.
class Editor {
public:
    /// Starts on a session, with the poke tool and nothing selected.
    explicit Editor(Session& session);

    [[nodiscard]] Tool tool() const { return tool_; }
    void choose(Tool tool);
    [[nodiscard]] const Selection& selection() const { return selection_; }
    void select(Selection selection);
    /// Adds an item to the selection, or takes it out.
    void toggle(const ItemId& id);

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void leave() { pointer_.reset(); }
    /// Makes the edit that the moves so far ask for, and forgets items that have gone. Call it once a frame.
    void settle();
    /// Ends the polygon that is being drawn.
    void finish();
    /// Gives up the gesture, or else the selection, or else the tool.
    void escape();
    [[nodiscard]] bool dragging() const { return gesture_ != Gesture::none; }

    /// Adds items, clear of identical ones and inside the tank, and selects them.
    void insert(std::vector<Item> items);
    void remove();
    void reorder(bool up);
    void nudge(Vec2 offset);
    /// Sets a key of every selected item.
    void set_key(std::string_view key, const Value& value);

    // What there is to draw.
    [[nodiscard]] const std::optional<Pointer>& pointer() const { return pointer_; }
    [[nodiscard]] std::optional<ItemId> hovered() const;
    [[nodiscard]] std::vector<Handle> handles(double reach) const;
    [[nodiscard]] std::optional<Box> marquee() const;
    /// The corners of an unfinished polygon.
    [[nodiscard]] const Path& corners() const { return corners_; }
    /// The boat that is being steered.
    [[nodiscard]] std::optional<ItemId> steered() const { return gesture_ == Gesture::steer ? pressed_ : std::nullopt; }
    /// Where a press would land.
    [[nodiscard]] Vec2 snapped(const Pointer& pointer) const;

    Pen pen;
    bool snapping = true;

private:
    enum class Gesture { none, move, handle, marquee, draw, steer };

    [[nodiscard]] Snap snap_for(const Pointer& pointer) const;
    [[nodiscard]] std::optional<Handle> handle_at(const Pointer& pointer) const;
    [[nodiscard]] bool freehand() const { return tool_ == Tool::brush || tool_ == Tool::eraser; }
    void press_to_select(const Pointer& pointer);
    void press_to_steer(const Pointer& pointer);
    void steer(Vec2 point);
    void add_corner(const Pointer& pointer);
    void follow(const Pointer& pointer);
    void take_hold(const std::vector<Item>& before, const std::vector<Item>& after);
    void stop_glide(const Item& item, std::string_view key);
    void drag_to(std::vector<Item> items);
    void draw(const Path& path);
    void rub_out(const ItemId& eraser);
    void put(const std::vector<Item>& items);

    Session* session_;
    Yardstick pen_scale_;  ///< what the pen was chosen for
    Tool tool_ = Tool::poke;
    Selection selection_;
    std::optional<Pointer> pointer_;
    Path corners_;

    Gesture gesture_ = Gesture::none;
    Pointer start_;
    bool left_start_ = false;  ///< the pointer has gone far enough for the press to be a drag
    bool unsettled_ = false;
    std::vector<Item> held_;     ///< the selection as it was at the press
    std::vector<Item> dragged_;  ///< and as the gesture last left it
    std::optional<ItemId> pressed_;
    Handle handle_;
    Path path_;
    std::optional<ItemId> made_;
};

}  // namespace wavetank
