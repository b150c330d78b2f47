#include "gui/window/meters.hpp"

#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"

namespace wavetank {
namespace {

constexpr double reading_interval = 0.1;
/// On a large grid, readings come more rarely so as to take no more than this share of the time.
constexpr double reading_share = 0.03;
constexpr double rate_interval = 0.5;

}  // namespace

void Meters::restart() {
    gain_ = {};
    readouts.energies.clear();
    records_.clear();
    invalidate();
}

void Meters::recall(const Session& session) {
    const auto end = std::ranges::lower_bound(records_, session.time(), {}, &Record::time);
    const auto count = std::min<std::ptrdiff_t>(end - records_.begin(), Readouts::energy_count - 1);
    readouts.energies.clear();
    for (auto record = end - count; record != end; ++record) readouts.energies.push_back(record->energy);
    gain_ = count > 0 ? std::prev(end)->gain : Gain{};
    updated_at_ = session.simulation().steps();
    invalidate();
}

void Meters::keep_record(const Session& session) {
    if (session.rewound()) return;
    const double now = session.time();
    while (!records_.empty() && records_.back().time >= now) records_.pop_back();
    records_.push_back({now, reading_.energy, gain_});
    const double begin = session.past().begin();
    while (records_.size() > Readouts::energy_count && records_[Readouts::energy_count].time < begin)
        records_.pop_front();
}

void Meters::count_frame(double wall, double played) {
    ++frames_;
    wall_ += wall;
    played_ += played;
    if (wall_ < rate_interval) return;
    readouts.frames_per_second = frames_ / wall_;
    readouts.real_time = played_ / wall_;
    frames_ = 0;
    wall_ = played_ = 0;
}

bool Meters::measure(Session& session, bool wait) {
    ShownSimulation& simulation = session.simulation();
    const Stopwatch watch;
    if (!std::exchange(awaited_, false) || wait) {
        since_reading_ = 0;
        read_at_ = simulation.steps();
    }
    const std::optional<ShownReading> reading = wait ? simulation.read_shown() : simulation.poll_shown();
    awaited_ = !reading;
    if (awaited_) return false;
    reading_ = *reading;
    readouts.energies.push_back(reading_.energy);
    if (readouts.energies.size() > Readouts::energy_count) readouts.energies.pop_front();
    readouts.lag = phase_lag(session.scene(), simulation.problem());
    readouts.coarse =
        find_coarse_grid(session.scene(), find_coarse_wave(session.scene(), simulation.problem(), {}), readouts.lag);
    reading_cost_ = watch.seconds();
    return true;
}

bool Meters::update(Session& session, double wall, double played) {
    const double seconds = session.paused() ? 0 : wall;
    if (!session.paused()) count_frame(wall, played);
    since_reading_ += seconds;
    const std::int64_t step = session.simulation().steps();
    // Steps that pass while paused, as in a skip, take no viewing time for the gain to settle in.
    const bool skipped = step - std::exchange(updated_at_, step) > 1 && session.paused();
    // What is on show must be right at once in these cases. Otherwise a reading may come a frame or two late.
    const bool urgent = (session.paused() && behind(session)) || reading_.display != session.scene().view.display ||
                        since_reading_ == infinity;
    const bool due = urgent || awaited_ || since_reading_ >= std::max(reading_interval, reading_cost_ / reading_share);
    const bool measured = due && measure(session, urgent);
    gain_.follow(reading_, skipped ? infinity : seconds);
    const Session::Fork fork = session.latest_fork();
    if (std::exchange(forks_, fork.count) != fork.count)
        std::erase_if(records_, [&](const Record& record) { return record.time >= fork.time; });
    if (measured) keep_record(session);
    return measured;
}

}  // namespace wavetank
