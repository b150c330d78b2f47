#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wavetank/error.hpp"

namespace wavetank {

/// A scene running on the CPU solver, in metres and seconds, with the origin at the bottom left.
///
/// A wrong scene or argument throws an InputError, and any other failure an Error. Each tank may have a thread
/// of its own, but one tank must not be used by two threads at once.
class RippleTank {
public:
    /// A value for each cell of the tank, laid out as `wavetank run --field` writes it. It is a copy.
    struct Field {
        /// The number of cells along x.
        int width = 0;
        /// The number of cells along y.
        int height = 0;
        /// The side of a cell. Cell (i, j) is centred on ((i + ½)·cell, (j + ½)·cell).
        double cell = 0;
        /// Row by row from the bottom, with 0 inside walls.
        std::vector<float> values;

        /// The value in column i and row j, which must be in the field.
        [[nodiscard]] float operator()(int i, int j) const { return values[static_cast<std::size_t>(j) * width + i]; }
    };

    /// Starts a scene file, or else the built-in scene of that name. Each setting is KEY=VALUE, as for `--set`.
    [[nodiscard]] static RippleTank load(const std::string& scene, const std::vector<std::string>& settings = {});
    /// Starts a scene from its TOML text. Files that it names are looked for in the working folder.
    [[nodiscard]] static RippleTank parse(std::string_view text, const std::vector<std::string>& settings = {});

    /// Takes over `other`, which may then only be assigned to or destroyed.
    RippleTank(RippleTank&& other) noexcept;
    /// Takes over `other`, which may then only be assigned to or destroyed.
    RippleTank& operator=(RippleTank&& other) noexcept;
    /// Stops the solver's threads.
    ~RippleTank();

    /// Takes this many time steps. The scene's own pokes and changes happen on the way.
    void step(std::int64_t count = 1);
    /// Takes the fewest steps that reach this time, which are none if it has passed.
    void run_until(double time);

    /// Adds a drop now, like a `[[poke]]` with these keys.
    void poke(double x, double y, double radius = 0.2, double amplitude = 1);
    /// Changes a setting that is a number, such as "source.left.frequency", and keeps the wave. If the change is
    /// refused, the tank is as it was.
    void set(std::string_view key, double value);
    /// The same for any setting, with the value written as for `--set`: "absorbing", "[3, 4.5]", "false".
    void set(std::string_view key, std::string_view value);
    /// Chooses how many threads the solver uses, from 1 to 1024. It starts with one for each core that the process may
    /// use. Results are the same, bit for bit, for any number.
    void set_threads(int count);

    /// The simulated time.
    [[nodiscard]] double time() const;
    /// The length of the next step. It follows from the tank's settings and its fastest medium.
    [[nodiscard]] double dt() const;
    /// The number of steps taken.
    [[nodiscard]] std::int64_t steps() const;
    /// The energy inside the tank, in the form that the scheme conserves.
    [[nodiscard]] double energy() const;

    /// The displacement now.
    [[nodiscard]] Field field() const;
    /// The displacement now at a point in the tank, as a probe there would read it.
    [[nodiscard]] double sample(double x, double y) const;
    /// The names of the scene's probes, in its order.
    [[nodiscard]] std::vector<std::string> probe_names() const;
    /// The displacement now at the probe of this name.
    [[nodiscard]] double probe(std::string_view name) const;

    /// Starts the mean that intensity() returns at this step, and forgets an earlier one. So does a change of grid.
    void start_average();
    /// The mean of the displacement's square since start_average(), which must have been called.
    [[nodiscard]] Field intensity() const;

private:
    struct State;
    explicit RippleTank(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace wavetank
