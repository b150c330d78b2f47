#pragma once

#include "session/editor.hpp"

// Text and pictures, which can be objects, sources or stamps.
namespace wavetank {

enum class Role { object, source, stamp };

/// Nothing unless the item is a text, or a picture that any of the three could be.
std::optional<Role> role_of(const Item& item);

/// The same text or picture in the same place, as another kind of item.
Item in_role(const Item& item, Role role, const Pen& pen, const Scene& scene);

/// Puts that in the item's place, and selects it.
void recast(const ItemId& id, Role role, Editor& editor, Session& session);

/// Adds a stamp's shape as an object that the waves do not feel until, after some seconds of ripples, it stands there
/// glowing.
void add_reveal(Scene& scene, const Source& stamp);

}  // namespace wavetank
