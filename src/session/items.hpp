#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "scene/scene.hpp"

// The things in a tank that can be selected, whatever their kind.
namespace wavetank {

using Item = std::variant<Object, Source, Probe, Screen, Note, Float>;

struct ItemId {
    std::size_t kind = 0;  ///< its index in Item
    std::string name;

    bool operator==(const ItemId&) const = default;
};

using Selection = std::vector<ItemId>;

ItemId id_of(const Item& item);
/// "object", "source" and so on.
std::string_view table_of(const Item& item);
/// The name of its shape if it has one, and else table_of().
std::string kind_name(const Item& item);
/// Whether it must stay inside the tank.
bool is_confined(const Item& item);

/// Objects in the order in which they paint, and then everything else.
std::vector<ItemId> all_ids(const Scene& scene);
std::optional<Item> find_item(const Scene& scene, const ItemId& id);
/// The selected items that still exist, in the scene's order.
std::vector<Item> find_items(const Scene& scene, const Selection& selection);

/// Each replaces the item of its name, or is added on top.
void put_items(Scene& scene, std::span<const Item> items);
/// Adds them on top, each under its name or the next free one like it.
Selection add_items(Scene& scene, std::vector<Item> items);
void remove_items(Scene& scene, const Selection& selection);
/// Moves each one place towards the top, or towards the bottom.
void reorder_items(Scene& scene, const Selection& selection, bool up);
/// Renames it in the sliders, changes and predictions too.
void rename_item(Scene& scene, const ItemId& id, const std::string& name);

/// The items as scene text.
std::string items_text(const Scene& scene, const Selection& selection);
/// The items in such a text, for the kind of wave of `scene`. Nothing if it is not TOML, or describes a whole scene.
std::optional<std::vector<Item>> items_in_text(std::string_view text, const Scene& scene = {});

}  // namespace wavetank
