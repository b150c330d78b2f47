#pragma once

#include <initializer_list>
#include <random>

#include "scene/scene.hpp"

namespace wavetank {

/// Small, awkward scenes and edits of them. Cells start 1 m wide, and a seed gives the same ones on every platform.
class RandomScenes {
public:
    explicit RandomScenes(int seed, WaveType wave = WaveType::membrane)
        : engine_(seed), water_(wave == WaveType::water), sound_(wave == WaveType::sound) {
        if (sound_) slowest_ = one_of({1.0, 0.5, 0.23, 0.1, 1 / 39.0});
    }

    Scene scene();
    /// Moves, adds, removes or alters one object.
    void edit_objects(Scene& scene);
    /// That, or a change to the tank or the sources.
    void edit(Scene& scene);
    /// Sets some objects travelling, and adds imposed and multipole sources of this amplitude.
    void stir(Scene& scene, double amplitude);

    double between(double low, double high);
    bool chance(double probability) { return between(0, 1) < probability; }
    int below(std::size_t count) { return static_cast<int>(engine_() % count); }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    Edges edges();
    Object object(const Tank& tank);

private:
    Vec2 point(const Tank& tank, double overhang);
    double index();
    Distribution depth();
    void flood(Scene& scene);
    void fill(Object& object);
    void give_substance(Object& object);
    void add_twin(Scene& scene);
    void add_resonator(Scene& scene);
    void make_channel(Scene& scene);
    Source source(const Tank& tank);

    std::mt19937_64 engine_;
    bool water_;
    bool sound_;
    double slowest_ = 1;  ///< of sound, whose speeds reach 39 times this
};

}  // namespace wavetank
