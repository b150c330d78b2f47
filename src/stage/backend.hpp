#pragma once

#include <optional>

#include "gl/device.hpp"
#include "sim/solver.hpp"

namespace wavetank {

enum class Backend { automatic, gl, cpu };

struct BackendChoice {
    Backend backend = Backend::automatic;
    int threads = 0;  ///< 0 for every core that the process may use
};

/// `device` describes the current context, if there is one. Automatic means OpenGL on a hardware 4.3 device for
/// grids that fit it, and else the CPU. Throws an Error if OpenGL is asked for by name and cannot do it.
SolverFactory solver_factory(BackendChoice choice, const std::optional<gl::Device>& device);

}  // namespace wavetank
