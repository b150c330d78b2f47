#include "cli/bench/rewind.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "base/stopwatch.hpp"
#include "cli/bench/report.hpp"
#include "session/session.hpp"
#include "solvers/backend.hpp"

namespace wavetank {
namespace {

constexpr int rewind_frames_per_second = 60;

/// Returns how long it took.
double play_a_second(Session& session) {
    const Stopwatch watch;
    const Finger finger = session.yardstick().finger;
    session.poke({.position = session.scene().tank.true_size() * 0.45,
                  .radius = finger.radius,
                  .amplitude = finger.strength,
                  .keep_level = true});
    for (int frame = 0; frame < rewind_frames_per_second; ++frame) {
        session.let_pass(1.0 / rewind_frames_per_second);
        session.play(infinity);
    }
    return watch.seconds();
}

void time_seeks(Session& session, RewindResult& result) {
    constexpr int seeks = 24;
    constexpr int steps_back = 60;
    const double begin = session.past().begin();
    const double end = session.past().end().time;
    std::vector<double> seconds;
    for (int n = 1; n <= seeks; ++n) {
        const Stopwatch watch;
        session.seek(std::lerp(begin, end, std::fmod(n * std::numbers::phi, 1.0)));
        seconds.push_back(watch.seconds());
    }
    result.median_seek = median(seconds);
    result.longest_seek = std::ranges::max(seconds);
    const Stopwatch watch;
    for (int n = 0; n < steps_back; ++n) session.step_back();
    result.step_back = watch.seconds() / steps_back;
}

}  // namespace

RewindResult measure_rewind(const std::string& name, const Scene& scene, int seconds) {
    const SolverFactory solvers = solver_factory({Backend::cpu}, std::nullopt);
    Session kept(scene, solvers);
    Session forgetful(scene, solvers, {}, 0);
    for (Session* session : {&kept, &forgetful}) session->simulation().keep_means(Means::screens);
    RewindResult result{name};
    double with = 0;
    double without = 0;
    // They take turns, so that both meet the same load.
    for (int second = 0; second < seconds; ++second) {
        with += play_a_second(kept);
        without += play_a_second(forgetful);
        result.bytes = std::max(result.bytes, kept.past().bytes());
    }
    result.cost = with / without - 1;
    const Past& past = kept.past();
    result.reach = past.viewed_at(past.end().time) - past.viewed_at(past.begin());
    time_seeks(kept, result);
    result.bytes = std::max(result.bytes, past.bytes());
    return result;
}

std::string rewind_heading() {
    return fmt::format("{:<22}{:>6}{:>10}{:>9}{:>16}{:>17}{:>15}\n", "Rewinding on the CPU", "MiB", "reach, s",
                       "cost, %", "median seek, ms", "longest seek, ms", "step back, ms");
}

std::string to_row(const RewindResult& result) {
    return fmt::format("  {:<20}{:>6}{:>10.0f}{:>9.1f}{:>16.0f}{:>17.0f}{:>15.1f}\n", result.scene, result.bytes >> 20U,
                       result.reach, 100 * result.cost, 1e3 * result.median_seek, 1e3 * result.longest_seek,
                       1e3 * result.step_back);
}

std::string to_json(std::span<const RewindResult> results) {
    using Json = nlohmann::ordered_json;
    Json rows = Json::array();
    for (const RewindResult& result : results) {
        rows.push_back({{"scene", result.scene},
                        {"bytes", result.bytes},
                        {"reach", result.reach},
                        {"cost", result.cost},
                        {"median_seek", result.median_seek},
                        {"longest_seek", result.longest_seek},
                        {"step_back", result.step_back}});
    }
    return Json{{"rewind", rows}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wavetank
