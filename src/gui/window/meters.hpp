#pragma once

#include <cstdint>
#include <deque>

#include "gui/panels/model.hpp"
#include "render/presenter/gain.hpp"

namespace wavetank {

/// Keeps the read-outs and the gain up to date, without letting the measuring slow the window down.
class Meters {
public:
    /// Forgets the wave, as for a new scene.
    void restart();
    /// Goes back, or on, to the energies and the gain that were shown at the session's time.
    void recall(const Session& session);
    /// The next update() measures at once.
    void invalidate() { since_reading_ = infinity; }

    /// `wall` seconds have passed, in which the simulation played `played` seconds' worth. Returns whether it measured.
    /// Throws an Error if the wave has run away.
    bool update(Session& session, double wall, double played);

    /// Whether the simulation has stepped since it was last measured.
    [[nodiscard]] bool behind(const Session& session) const {
        return awaited_ || session.simulation().steps() != read_at_;
    }
    [[nodiscard]] const Gain& gain() const { return gain_; }

    Readouts readouts;

private:
    /// What was shown at a reading.
    struct Record {
        double time = 0;
        double energy = 0;
        Gain gain;
    };

    void keep_record(const Session& session);
    void count_frame(double wall, double played);
    /// Returns whether a reading has come.
    bool measure(Session& session, bool wait);

    Gain gain_;
    std::deque<Record> records_;
    std::size_t forks_ = 0;  ///< of the session, as the records know them
    ShownReading reading_;
    double since_reading_ = infinity;
    double reading_cost_ = 0;
    std::int64_t read_at_ = 0;  ///< the step of the last measurement
    bool awaited_ = false;      ///< it is still on its way from the device
    std::int64_t updated_at_ = 0;
    int frames_ = 0;
    double wall_ = 0;
    double played_ = 0;
};

}  // namespace wavetank
