#pragma once

#include "scene/scene.hpp"
#include "scene/schema/param.hpp"

namespace wavetank {

/// Wide enough for light and for oceans, and narrow enough that no product of settings overflows.
inline constexpr Range any_number{-1e20, 1e20};
inline constexpr Range positive{1e-20, 1e20};
inline constexpr Range not_negative{0, 1e20};
/// Displacements are float32, and their squares are summed.
inline constexpr Range any_amplitude{-1e6, 1e6};

template <class T>
const Schema<T>& schema();

// clang-format off
template <> const Schema<Tank>& schema();
template <> const Schema<View>& schema();
template <> const Schema<Initial>& schema();
template <> const Schema<Rain>& schema();
template <> const Schema<Music>& schema();
template <> const Schema<Poke>& schema();
template <> const Schema<Probe>& schema();
template <> const Schema<Screen>& schema();
template <> const Schema<Note>& schema();
template <> const Schema<Float>& schema();
template <> const Schema<Slider>& schema();
template <> const Schema<Change>& schema();
template <> const Schema<Object>& schema();
template <> const Schema<Source>& schema();
// clang-format on

/// The item with every field that has no effect on it at its default, as it would come back from a file.
template <class T>
T normalized(T item) {
    static const T defaults{};
    for (const Param<T>& param : schema<T>().params) {
        if (!param.applies(item)) param.copy(defaults, item);
    }
    return item;
}

}  // namespace wavetank
