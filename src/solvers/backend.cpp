#include "solvers/backend.hpp"

#include <fmt/format.h>

#include "io/folders.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "solvers/gl/tuning.hpp"
#include "solvers/race.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::optional<gl::Device> open_device(Backend backend, std::optional<gl::HeadlessContext>& context) {
    if (backend == Backend::cpu) return std::nullopt;
    try {
        context.emplace();
    } catch (const Error& error) {
        if (backend == Backend::gl)
            throw Error(fmt::format("{} Or use --backend cpu, which needs no OpenGL.", error.what()));
        return std::nullopt;
    }
    return gl::query_device();
}

std::filesystem::path tuning_memo() {
    return config_folder() / "gpu-tuning.txt";
}

SolverFactory Backends::factory(BackendChoice choice) {
    const int threads = choice.threads > 0 ? choice.threads : usable_cores();
    SolverFactory cpu = cpu_solver_factory(threads);
    const bool computes = device_ && device_->compute;
    if (choice.backend == Backend::cpu) return cpu;
    // A software renderer has only the same cores, and takes ten times as long with them. Timing it would slow the
    // start.
    if (choice.backend == Backend::automatic && (!computes || device_->software)) return cpu;
    if (!computes) {
        throw Error(
            fmt::format("the gl back end needs OpenGL 4.3 for compute shaders, and this device has {}; use "
                        "--backend cpu, or update the graphics driver",
                        device_ ? fmt::format("{}.{}", device_->major, device_->minor) : "none"));
    }
    if (!gpu_) gpu_ = gpu_solver_factory(*device_, tuning_memo());
    if (choice.backend == Backend::gl) return gpu_;
    const std::string machine =
        fmt::format("{}\t{}\t{}, {} threads", device_->renderer, device_->version, simd_target(), threads);
    const auto race = std::make_shared<Race>(Race::Setup{gpu_, cpu, machine, config_folder() / "faster-solver.txt"});
    return [race](const std::shared_ptr<const Problem>& problem) { return race->solver_for(problem); };
}

}  // namespace wavetank
