#pragma once

#include "scene/scene.hpp"

// What it takes for an edited scene to stay one that can be run, saved and opened again.
namespace wavetank {

/// `onto` with the settings and items that differ between `before` and `after` taken from `after`. A running scene
/// and its document part ways as its changes play, and an edit is made to both.
Scene carried(const Scene& before, const Scene& after, const Scene& onto);

/// Checks what differs from `before`, clears fields that have lost their effect and drops sliders that have lost
/// their setting. Throws an InputError that says what is wrong.
Scene revised(const Scene& before, Scene after);

/// Makes a key that gives its item by number give it by name, if the number stands for another item in `after`.
void keep_meaning(std::string& key, const Scene& before, const Scene& after);

/// Drops the pokes and changes that no longer fit the scene.
void prune(std::vector<Poke>& pokes, std::vector<Change>& changes, const Scene& scene);

/// Whether one is the other at another scale or in other units, so that neither its wave nor its clock can go on.
bool is_rescaled(const Scene& before, const Scene& after);

/// `view` with the camera, mode and display of `from`. Changing those does not count as an edit.
View seen_from(View view, const View& from);

}  // namespace wavetank
