#pragma once

#include "session/editor.hpp"

// Text and pictures, which can be objects, sources or stamps.
namespace wavetank {

enum class Role { object, source, stamp };

/// Nothing unless the item is a text, or a picture that any of the three could be.
std::optional<Role> role_of(const Item& item);

/// Puts the same text or picture, as another kind of item, in the item's place, and selects it.
void recast(const ItemId& id, Role role, Editor& editor, Session& session);

/// Adds a stamp's shape as an object that the waves do not feel until, after some seconds of ripples, it stands there
/// glowing.
void add_reveal(Scene& scene, const Source& stamp);

}  // namespace wavetank
