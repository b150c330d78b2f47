// Resizing the tank, and keeping the window in step with its scale.
#include <fmt/format.h>

#include "gui/widgets/format.hpp"
#include "gui/window/window.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "session/snap.hpp"

namespace wavetank {

void Window::apply(const Resize& command) {
    const Scene& scene = session_->scene();
    Tank tank = scene.tank;
    decode(command.length, schema<Tank>().find("size")->info, tank.size.*command.side);
    const double factor = tank.size.*command.side / scene.tank.size.*command.side;
    // Nobody means to make a tank a hundred times as narrow, so the other side follows such a step.
    constexpr double furthest_step = 30;
    const bool leap = factor > furthest_step || factor < 1 / furthest_step || tank.rows() < min_grid_side ||
                      tank.rows() > max_grid_side;
    if (command.contents || (leap && all_ids(scene).empty())) {
        const std::string losses = session_->scale(factor);
        if (!losses.empty()) toasts().add(Toasts::Kind::success, losses);
        return offer_pace();
    }
    if (leap) tank.size = {tidy(scene.tank.size.x * factor), tidy(scene.tank.size.y * factor)};
    try {
        session_->set("tank.size", Value::of(tank.size));
    } catch (const InputError& error) {
        return toasts().add(leap ? Toasts::Kind::advice : Toasts::Kind::refusal, capitalized(error.what()),
                            Toasts::Offer("Scale the contents too", Resize{command.side, command.length, true}));
    }
    offer_pace();
}

void Window::offer_pace() {
    const std::optional<double> pace = better_pace(session_->scene());
    if (!pace) return;
    const bool slower = *pace < session_->scene().view.time_scale;
    toasts().add(Toasts::Kind::advice,
                 slower ? "The waves now cross the tank too fast to be seen." : "The waves now hardly move.",
                 Toasts::Offer(fmt::format("Show {} in each second", format_round(*pace, "s")),
                               SetSetting{"view.time_scale", Value::of(*pace)}));
}

void Window::follow_scale() {
    if (std::exchange(yardstick_, session_->yardstick()) != session_->yardstick()) finger_ = yardstick_.finger;
    if (std::exchange(fresh_starts_, session_->fresh_starts()) != session_->fresh_starts()) note_restart();
}

}  // namespace wavetank
