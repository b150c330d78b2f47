#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gl/device.hpp"
#include "gui/widgets/actions.hpp"
#include "session/poke_tool.hpp"
#include "session/preferences.hpp"
#include "session/session.hpp"
#include "sim/accuracy.hpp"
#include "solvers/backend.hpp"

// What the panels read while they draw, and the commands that they queue for after the frame.
namespace wavetank {

/// What the window has measured lately.
struct Readouts {
    struct Cursor {
        Vec2 point;
        double value;
    };

    static constexpr std::size_t energy_count = 100;

    std::deque<double> energies;  ///< the latest last
    double frames_per_second = 0;
    double real_time = 1;  ///< the share of the wanted pace that the simulation keeps
    std::optional<Cursor> cursor;
    PhaseLag lag;
    std::optional<CoarseGrid> coarse;
    std::string quality;
    std::optional<double> recorded;  ///< seconds of video, while recording
};

struct Model {
    const Session* session;
    const Preferences* preferences;
    const Readouts* readouts;
    const gl::Device* device;
    Finger finger;
    double range;  ///< the displacement at the ends of the colour map
    std::string capture_folder;
    bool presenting = false;
    std::string hint;            ///< what the pointer would do
    bool theory_hidden = false;  ///< predictions, and differences from them, wait until the presenter asks
};

struct SetSetting {
    std::string key;  ///< of the scene, or "finger.…" or "window.…"
    Value value;
};

/// Gives one side of the tank a new length.
struct Resize {
    double Vec2::*side;
    Value length;
    bool contents = false;  ///< the other side and all that is in the tank follow it
};

/// Has one source send a burst.
struct Fire {
    std::string source;
};

/// Has one probe array play back.
struct PlayBack {
    std::string array;
};

/// Anything else that a part wants done once the frame is over. What it throws becomes a toast.
using DeferredCall = std::function<void()>;

/// An edit of the scene that takes more than setting one key. A dragged slider sends many, all with the same `key`.
struct Revise {
    std::string key;
    DeferredCall edit;
};

using Command = std::variant<Action, SetSetting, Resize, Fire, PlayBack, Revise, Backend, DeferredCall>;
using Commands = std::vector<Command>;

}  // namespace wavetank
