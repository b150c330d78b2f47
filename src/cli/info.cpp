#include <fmt/format.h>

#include "cli/commands.hpp"
#include "gl/context.hpp"
#include "io/folders.hpp"
#include "io/video.hpp"
#include "scene/toml/load.hpp"
#include "solvers/cpu/kernels.hpp"
#include "solvers/cpu/workers.hpp"
#include "wavetank/version.hpp"

namespace wavetank {
namespace {

void print_fact(std::string_view label, std::string_view fact) {
    fmt::print("{:<18}{}\n", label, fact);
}

/// Returns whether `auto` may take this device.
bool print_device() {
    try {
        const gl::HeadlessContext context;
        const gl::Device device = gl::query_device();
        print_fact("OpenGL renderer", device.renderer + (device.software ? ", in software" : ""));
        print_fact("OpenGL version", device.version);
        print_fact("largest picture", fmt::format("{} pixels a side", device.max_texture_size));
        print_fact("compute shaders",
                   device.compute ? fmt::format("yes, with storage blocks up to {} MiB", device.max_storage_block >> 20)
                                  : "no, they need OpenGL 4.3");
        return device.compute && !device.software;
    } catch (const Error& error) {
        print_fact("OpenGL renderer", fmt::format("none. {}", error.what()));
        return false;
    }
}

}  // namespace

void info_command() {
    print_fact("wavetank", version);
    print_fact("scene format", std::to_string(scene_format));
    print_fact("auto back end", print_device() ? "gl or cpu, whichever is faster for the grid" : "cpu");
    print_fact("SIMD target", simd_target());
    print_fact("CPU threads", std::to_string(usable_cores()));
    print_fact("ffmpeg", ffmpeg_version().value_or(fmt::format("not found. {}", ffmpeg_advice)));
    print_fact("settings", config_folder().string());
    print_fact("captures", pictures_folder().string());
}

void scenes_command() {
    for (const std::string_view name : builtin_scene_names())
        fmt::print("{:<20} {}\n", name, builtin_scene(name).title);
}

}  // namespace wavetank
