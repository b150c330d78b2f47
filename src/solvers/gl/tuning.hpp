#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "gl/device.hpp"
#include "sim/solver.hpp"
#include "solvers/gl/dispatch.hpp"
#include "solvers/gl/kernel_shape.hpp"

namespace wavetank {

/// Replaces a file of measurements, if it can.
void write_memo(const std::filesystem::path& memo, const std::string& text);

/// The shapes worth trying on a kind of device, the likeliest first.
std::span<const KernelShape> candidate_shapes(const gl::Device& device);

/// Times each candidate briefly on open water, and returns the fastest.
KernelShape fastest_shape(const gl::Device& device, const std::shared_ptr<Kernels>& kernels);

/// The shape that the file `memo` holds for this device and driver. Otherwise fastest_shape(), which is added to it.
KernelShape tuned_shape(const gl::Device& device, const std::shared_ptr<Kernels>& kernels,
                        const std::filesystem::path& memo);

/// Solvers for the current context. Tuning waits for the first grid that is large enough to gain from it.
SolverFactory gpu_solver_factory(const gl::Device& device, const std::filesystem::path& memo);

}  // namespace wavetank
