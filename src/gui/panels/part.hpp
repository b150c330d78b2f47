#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gui/panels/model.hpp"
#include "gui/panels/toasts.hpp"
#include "gui/widgets/properties.hpp"
#include "io/image.hpp"

namespace wavetank {

/// What the window does for its parts. A part that is drawing should queue its changes as commands.
class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    [[nodiscard]] virtual Session& session() = 0;
    [[nodiscard]] virtual Gui& gui() = 0;
    [[nodiscard]] virtual Toasts& toasts() = 0;
    [[nodiscard]] virtual const gl::Device& device() const = 0;
    [[nodiscard]] virtual SolverFactory solvers() = 0;
    [[nodiscard]] virtual GLFWwindow* handle() const = 0;
    [[nodiscard]] virtual const std::filesystem::path& capture_folder() const = 0;
    [[nodiscard]] virtual const Preferences& preferences() const = 0;
    /// The tank as it is now, seen as `view` says, at the best quality and with the overlays.
    [[nodiscard]] virtual Image picture_of_tank(const View& view, PixelSize size) = 0;

    /// Shows another scene from its start. If that throws, nothing has changed.
    virtual void open(Scene scene) = 0;
    /// Starts the scene again from time 0.
    virtual void restart() = 0;
    virtual void choose_file(FileRequest request) = 0;
    /// Throws an InputError if writing `output` would replace the open scene or a file that it reads.
    virtual void spare_inputs(const std::filesystem::path& output) = 0;
    /// Shows what goes wrong in `work` as a toast, and returns whether all went well.
    virtual bool attempt(const std::function<void()>& work) = 0;
    /// Says that a file was saved.
    virtual void announce(const std::filesystem::path& saved) = 0;
    /// Closes the window, without asking.
    virtual void close() = 0;
};

/// The places where parts may draw. In each but the last two, an ImGui window is open that fills the area.
enum class Slot {
    title,     ///< the left of the toolbar
    toolbar,   ///< before the toolbar's buttons on the right
    tools,     ///< left of the tank
    captions,  ///< in place of the tools, while presenting
    time,      ///< the left of the bar under the tank
    pages,     ///< the right of the bar under the tank, while presenting
    edit_tab,  ///< rows of the side panel
    music,     ///< rows of its first tab
    measure_tab,
    look_tab,
    strip,      ///< under the tank
    over_tank,  ///< legends and cards, also while presenting
    dialogs,
};

/// What a part draws with, in one slot of one frame.
struct Sheet {
    Gui& gui;
    Properties& properties;
    const Model& model;
    Commands& commands;
    Area area;
    std::vector<Area>& covered;  ///< add to it whatever lies over the tank and takes the pointer
};

/// A feature of the window with state and panels of its own.
class Part {
public:
    Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    /// There is a new Simulation at time 0, of another scene or of the same.
    virtual void started(bool /*another_scene*/) {}
    /// The session has gone to another moment of its past, earlier or later, without playing what lies between.
    virtual void jumped() {}
    /// Carries out the action if it belongs to this part, and returns whether it does.
    virtual bool act(Action /*action*/) { return false; }
    /// Once a frame, after the wave has moved, and a few times a second while the window is idle.
    virtual void update(double /*seconds*/) {}
    /// Whether it needs frames even though the wave is paused and there is no input.
    [[nodiscard]] virtual bool busy() const { return false; }
    /// The width that it needs in the toolbar, or the height in the strip, in units of Gui::scale().
    [[nodiscard]] virtual float room(Slot /*slot*/) const { return 0; }
    virtual void draw(Slot /*slot*/, Sheet& /*sheet*/) {}
    /// Adds to a saved picture of the tank whatever it shows lying in the tank. `scene` has that picture's view.
    virtual void draw_in_picture(const Gui& /*gui*/, const Scene& /*scene*/) {}
};

inline void draw_slot(std::span<Part* const> parts, Slot slot, Sheet& sheet) {
    for (Part* part : parts) part->draw(slot, sheet);
}

}  // namespace wavetank
