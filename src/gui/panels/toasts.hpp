#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/panels/model.hpp"
#include "gui/widgets/gui.hpp"

namespace wavetank {

/// Messages that lie over the top of the tank.
class Toasts {
public:
    enum class Kind {
        success,  ///< goes away by itself
        refusal,  ///< of an edit. It goes away by itself too, or with the next command.
        error,    ///< stays until it is dismissed
        advice,   ///< stays until the next command
    };

    /// A button on a toast.
    struct Offer {
        Offer(Action action) : label(info_of(action).label), command(action) {}  // NOLINT(google-explicit-constructor)
        Offer(std::string text, Command wanted) : label(std::move(text)), command(std::move(wanted)) {}

        std::string label;
        Command command;
    };

    struct Toast {
        Kind kind;
        std::string text;
        std::optional<Offer> offer;
        double age = 0;
    };

    void add(Kind kind, std::string text, std::optional<Offer> offer = {});
    /// Lets a coarse grid be warned of again.
    void renew_warning() { warning_dismissed_ = false; }
    void withdraw_refusal();
    /// Errors from this frame stay, as they may tell why another scene is being opened.
    void dismiss_old_errors();
    void dismiss_all() { toasts_.clear(); }
    /// Ages the toasts, and returns whether any expired.
    bool let_pass(double seconds);
    [[nodiscard]] const std::vector<Toast>& all() const { return toasts_; }

    /// Adds the areas that they take up to `covered`.
    void draw(Gui& gui, Area tank, const std::optional<CoarseGrid>& coarse, Commands& commands,
              std::vector<Area>& covered);

private:
    std::vector<Toast> toasts_;
    bool warning_dismissed_ = false;
};

}  // namespace wavetank
