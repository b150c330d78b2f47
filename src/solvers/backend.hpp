#pragma once

#include <filesystem>
#include <optional>

#include "gl/context.hpp"
#include "gl/device.hpp"
#include "sim/solver.hpp"

namespace wavetank {

enum class Backend { automatic, gl, cpu };

struct BackendChoice {
    Backend backend = Backend::automatic;
    int threads = 0;  ///< 0 for every core that the process may use
};

/// Starts a context without a window, if the back end may want one and there is OpenGL. For `gl` there has to be.
std::optional<gl::Device> open_device(Backend backend, std::optional<gl::HeadlessContext>& context);

/// The file that remembers the fastest kernel for each device.
std::filesystem::path tuning_memo();

/// Both back ends. Their solvers share compiled shaders, since compiling is slow and drivers keep memory from it.
class Backends {
public:
    /// `device` describes the current context, if there is one.
    explicit Backends(std::optional<gl::Device> device) : device_(std::move(device)) {}

    /// Automatic means the faster for each grid (see Race) on a hardware 4.3 device, and else the CPU. Throws an Error
    /// if OpenGL is asked for by name and cannot do it.
    SolverFactory factory(BackendChoice choice);

private:
    std::optional<gl::Device> device_;
    SolverFactory gpu_;
};

/// For a program that chooses only once.
inline SolverFactory solver_factory(BackendChoice choice, const std::optional<gl::Device>& device) {
    return Backends(device).factory(choice);
}

}  // namespace wavetank
