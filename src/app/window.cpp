#include "window/window.hpp"

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/interrupt.hpp"
#include "io/folders.hpp"
#include "scene/load.hpp"

namespace wavetank {
namespace {

/// A word as it must be typed into a shell.
std::string shell_word(const std::string& word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
    if (word.find_first_not_of(plain) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

[[noreturn]] void explain_no_display(const WindowOptions& options) {
    std::string command = "wavetank render " + shell_word(options.scene);
    for (const std::string& setting : options.settings) command += " --set " + shell_word(setting);
    throw Error(
        fmt::format("there is no display to open a window on. A picture or a video needs none:\n"
                    "    {0} -o picture.png\n    {0} -o video.mp4 --duration 5",
                    command));
}

}  // namespace

void window_command(const WindowOptions& options) {
    const Scene scene = load_scene(options.scene, options.settings);
    const std::filesystem::path captures = options.capture_folder.empty() ? pictures_folder() : options.capture_folder;
    if (std::error_code ignored;
        exists(captures, ignored) && !is_directory(captures, ignored) && !options.capture_folder.empty()) {
        throw InputError(fmt::format("--capture-dir must be a folder, and {} is a file", captures.string()));
    }
    catch_interrupts();
    try {
        Window window(scene, {options.size,
                              options.solver,
                              captures,
                              config_folder() / "settings.toml",
                              {options.scene, config_folder()}});
        window.run(interrupted);
    } catch (const gl::NoDisplay&) {
        explain_no_display(options);
    }
    throw_if_interrupted();
}

}  // namespace wavetank
