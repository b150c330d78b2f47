#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sim/simulation.hpp"
#include "wavetank/ripple_tank.hpp"

// The caller's arrays, which a scene's Folder holds in place of files.
namespace wavetank {

/// Throws an InputError if an array is malformed, or the scene does not name it.
Scene with_arrays(Scene scene, RippleTank::Arrays arrays);

/// The arrays that have been given to a running simulation. Only the latest is kept for each setting.
class SetArrays {
public:
    /// If that throws, the simulation is as it was.
    void set(Simulation& simulation, std::string_view key, RippleTank::Array array);

private:
    std::map<std::string, std::string> names_;  ///< by setting
    int count_ = 0;
};

}  // namespace wavetank
