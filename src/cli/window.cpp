#include "gui/window/window.hpp"

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "io/folders.hpp"
#include "scene/import/open.hpp"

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

/// A window that is interrupted or fails cannot ask about unsaved work, so it leaves that for the next one.
void run_keeping_work(Window& window) {
    const auto keep = [&] {
        try {
            window.documents().keep_work();
        } catch (const Error& error) {
            tell(fmt::format("unsaved work could not be kept: {}", error.what()));
        }
    };
    try {
        window.run(interrupted);
    } catch (...) {
        keep();
        throw;
    }
    keep();
}

}  // namespace

void window_command(const WindowOptions& options) {
    Opened opened = open_scene(options.scene, options.settings);
    for (const std::string& warning : opened.warnings) print_warning(warning);
    const std::filesystem::path captures = options.capture_folder.empty() ? pictures_folder() : options.capture_folder;
    if (std::error_code ignored;
        exists(captures, ignored) && !is_directory(captures, ignored) && !options.capture_folder.empty()) {
        throw InputError(fmt::format("--capture-dir must be a folder, and {} is a file", captures.string()));
    }
    catch_interrupts();
    try {
        Window window(std::move(opened.scene),
                      {options.size,
                       options.solver,
                       captures,
                       config_folder() / "settings.toml",
                       {options.scene, config_folder(), !opened.native, options.settings, opened.warnings}});
        run_keeping_work(window);
    } catch (const gl::NoDisplay&) {
        explain_no_display(options);
    }
    throw_if_interrupted();
}

}  // namespace wavetank
