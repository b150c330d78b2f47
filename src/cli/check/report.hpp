#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "gl/device.hpp"

namespace wavetank {

struct Verdict {
    bool ok = false;
    std::string detail;  ///< what was measured, or what is wrong
};

struct CheckResult {
    std::string name;
    Verdict verdict;
};

/// On open water, in cells a second. The device's are 0 without compute shaders.
struct Rates {
    int side = 0;
    double cpu = 0;
    double single = 0;  ///< with the best kernel that takes one step in each pass
    double fused = 0;   ///< with the best that takes several
    std::string single_kernel;
    std::string fused_kernel;
    double bandwidth = 0;  ///< bytes a second that a copy on the device reads and writes

    /// One step reads two floats of each cell and writes one.
    [[nodiscard]] double share(double rate) const { return 12 * rate / bandwidth; }
};

struct CheckReport {
    std::string simd;
    int threads = 0;
    std::optional<gl::Device> device;
    std::vector<CheckResult> checks;
    std::vector<std::string> notes;
    std::optional<Rates> rates;

    [[nodiscard]] std::ptrdiff_t failures() const {
        return std::ranges::count_if(checks, [](const CheckResult& check) { return !check.verdict.ok; });
    }
};

std::string to_json(const CheckReport& report);

// The text comes in pieces, so that what was printed before a driver crashed can still be pasted.
std::string heading_text(const CheckReport& report);
std::string to_text(const CheckResult& check);
std::string closing_text(const CheckReport& report);

}  // namespace wavetank
