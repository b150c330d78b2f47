#pragma once

#include <functional>
#include <type_traits>
#include <utility>

namespace wavetank {

/// Tells, without waiting, whether a device has done the work that it had been given when this was made.
using Milestone = std::function<bool()>;

/// A value that may still be on its way from a device. It does not depend on the solver that it came from.
template <class T>
class Later {
public:
    /// One that is here already.
    explicit Later(T value)
        : ready_([] { return true; }), take_([value = std::move(value)]() mutable { return std::move(value); }) {}
    Later(Milestone ready, std::function<T()> take) : ready_(std::move(ready)), take_(std::move(take)) {}

    [[nodiscard]] bool ready() const { return ready_(); }
    /// Waits if it is not ready.
    [[nodiscard]] T take() && { return take_(); }

    /// What `finish` makes of the value, when that is taken.
    template <class Finish>
    [[nodiscard]] Later<std::invoke_result_t<Finish, T>> then(Finish finish) && {
        return {std::move(ready_), [take = std::move(take_), finish = std::move(finish)] { return finish(take()); }};
    }

private:
    Milestone ready_;
    std::function<T()> take_;
};

}  // namespace wavetank
