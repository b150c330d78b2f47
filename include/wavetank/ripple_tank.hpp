#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wavetank/error.hpp"
#include "wavetank/results.hpp"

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

    /// Numbers that take the place of a file. A map spans the tank, row by row from the bottom. A signal is one row.
    struct Array {
        int width = 0;
        int height = 1;
        std::vector<float> values;
    };
    /// By the names that a scene gives as `file`.
    using Arrays = std::map<std::string, Array>;

    /// Starts a scene file, or else the built-in scene of that name. Each setting is KEY=VALUE, as for `--set`.
    [[nodiscard]] static RippleTank load(const std::string& scene, const std::vector<std::string>& settings = {},
                                         Arrays arrays = {});
    /// Starts a scene from its TOML text. Files that it names are looked for in the working folder.
    [[nodiscard]] static RippleTank parse(std::string_view text, const std::vector<std::string>& settings = {},
                                          Arrays arrays = {});
    /// Those of the built-in scenes.
    [[nodiscard]] static std::vector<std::string> scene_names();

    /// The copy goes on exactly as `other` does, with its own average and recording, and may have a thread of its own.
    RippleTank(const RippleTank& other);
    /// The same. If that throws, this tank is as it was.
    RippleTank& operator=(const RippleTank& other);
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
    /// The same for a map, such as "tank.depth", or for the `file` of a source.
    void set_array(std::string_view key, Array array);
    /// Chooses how many threads the solver uses, from 1 to 1024. It starts with one for each core that the process may
    /// use. Results are the same, bit for bit, for any number.
    void set_threads(int count);
    /// While steps or a measurement take long, calls `report` about ten times a second with a guess at the share that
    /// is done. It may throw, to cancel: the tank then keeps the steps that it has taken, and can go on.
    void on_progress(std::function<void(double)> report);

    /// What is doubtful about the scene, such as too coarse a grid: as it was started, or as set() last left it.
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// The numbers of rows and of columns.
    [[nodiscard]] std::array<int, 2> shape() const;
    /// The side of a cell.
    [[nodiscard]] double cell() const;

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
    /// The names of the scene's probes, in its order. Those of a line or a ring are NAME.1, NAME.2 and so on.
    [[nodiscard]] std::vector<std::string> probe_names() const;
    /// The displacement now at the probe of this name.
    [[nodiscard]] double probe(std::string_view name) const;
    /// The x and y of that probe, or of each in a line or a ring.
    [[nodiscard]] std::vector<std::array<double, 2>> probe_positions(std::string_view name) const;
    /// The bytes of a PNG file: the displacement from above, with the walls, media, sources, probes and screens.
    [[nodiscard]] std::string png() const;

    /// Starts the mean that intensity() returns at this step, and forgets an earlier one. So does a change of grid.
    void start_average();
    /// The mean of the displacement's square since start_average(), which must have been called.
    [[nodiscard]] Field intensity() const;

    /// Keeps what the probes read at this step and every later one, and forgets an earlier recording. A change in the
    /// number of probes starts it again.
    void start_recording();
    /// What a probe, or a whole line or ring, has read since start_recording(), which must have been called.
    [[nodiscard]] results::Series series(std::string_view name) const;

    // These make runs of their own with the scene as it is now, and leave this tank's wave alone. Without a frequency,
    // they take that of the scene's reference source. With `refine`, they measure again with cells of half the size,
    // which takes eight times as long, and report the `change`.

    /// The wave that the scene settles to when its sources send a sine wave.
    [[nodiscard]] results::Phasors phasors(std::optional<double> frequency = {}) const;
    /// The mean net power of that wave through each screen.
    [[nodiscard]] results::Power power(std::optional<double> frequency = {}, bool refine = false) const;
    /// That wave far from the tank, whose edges must absorb.
    [[nodiscard]] results::FarField far_field(std::optional<double> frequency = {}, bool refine = false) const;
    /// The transmission through each screen from `low` to `high` hertz, from one pulse. It is followed until it has
    /// died away, or for `time` if that is above 0.
    [[nodiscard]] results::Spectrum spectrum(double low, double high, int points = 201, double time = 0,
                                             bool refine = false) const;
    /// The `count` modes nearest to the frequency `target`. With `outside`, also those round a closed shape.
    [[nodiscard]] results::Modes modes(int count = 10, double target = 0, bool outside = false,
                                       bool refine = false) const;

private:
    struct State;
    explicit RippleTank(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace wavetank
