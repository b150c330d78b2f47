#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/panels/measuring/chart.hpp"
#include "response/far_field.hpp"
#include "response/steady_wave.hpp"
#include "response/transmission.hpp"

// The measurements of src/response, as the window shows them.
namespace wavetank {

enum class ResponseKind { transmission, far_field, power };

/// A frequency of 0, also at an end of the band, stands for the usual one.
struct ResponseRequest {
    ResponseKind kind = ResponseKind::transmission;
    TransmissionRequest band;  ///< of a transmission
    double frequency = 0;      ///< of the others
};

struct ScreenPower {
    std::string screen;
    Vec2 across;  ///< the direction in which a positive power goes
    double power = 0;
    std::optional<double> finer;
};

struct Response {
    Scene scene;
    ResponseRequest request;  ///< with the usual frequencies filled in
    Findings findings;        ///< a power has none
    std::vector<ScreenPower> powers;
    std::vector<Column> table;  ///< as the command line writes it
    std::string remark;         ///< what it is of, for the top of a page
    std::string summary;        ///< in sentences
    std::vector<std::string> warnings;
    std::string change;  ///< on a finer grid, in a sentence, once that has been tried

    /// Whether a measurement of `now` would give the same.
    [[nodiscard]] bool holds_for(const Scene& now) const;
    /// Draws the same measurement on a finer grid beside this one, and works out the change.
    void compare_with(const Response& finer);
};

Response response_of(const Scene& scene, const Transmission& transmission);
Response response_of(const Scene& scene, const FarField& field);
Response response_of(const Scene& scene, const SteadyWave& wave);

/// Throws what the measurement does.
Response measure_response(const Scene& scene, ResponseRequest request, const Runner& runner);

}  // namespace wavetank
