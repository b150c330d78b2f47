#pragma once

#include <string>

#include "base/stopwatch.hpp"

namespace wavetank {

/// A progress bar on standard error, if that is a terminal. It is wiped when it goes away.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Also throws Interrupted after Ctrl+C.
    void show(double fraction);

private:
    std::string label_;
    bool terminal_;
    Stopwatch watch_;
    double shown_at_ = -1;
};

}  // namespace wavetank
