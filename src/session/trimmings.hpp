#pragma once

#include "scene/schema/setting.hpp"
#include "session/history.hpp"

// A scene's trimmings are all that leaves its wave alone: the view, the words, the sliders, and the point probes,
// screens, notes and floats. Going back in time does not take them back, and editing them starts no new future.
namespace wavetank {

[[nodiscard]] bool is_trimming(const Scene& scene, const SettingId& setting);

/// Whether the two differ in nothing but their trimmings.
[[nodiscard]] bool same_wave(const Scene& one, const Scene& other);
[[nodiscard]] bool same_wave(const Revision& one, const Revision& other);

/// `scene` with the changes of trimmings that lead from `before` to `after`, less those that have no place in it.
[[nodiscard]] Scene retrimmed(const Scene& scene, const Scene& before, const Scene& after);

/// A scene from when the document was `then`, as it is to be shown now that the document is `now`.
[[nodiscard]] Scene trimmed_as_now(Scene scene, const Revision& then, const Revision& now);

}  // namespace wavetank
