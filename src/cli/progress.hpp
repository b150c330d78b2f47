#pragma once

#include <string>

#include "base/stopwatch.hpp"

namespace wavetank {

/// A progress bar on standard error, if that is a terminal. It is wiped when it goes away.
/// A pipe or a file gets only a line now and then, and only from a job that has over a minute to go.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Also throws Interrupted after Ctrl+C.
    void show(double fraction);

private:
    void log_time_left(double now, double fraction);

    std::string label_;
    bool terminal_;
    Stopwatch watch_;
    double shown_at_ = -1;
    double next_mark_ = 1;  ///< in seconds; the pace is taken between marks, which leaves out the time to start up
    double marked_at_ = 0;
    double marked_fraction_ = 0;
};

}  // namespace wavetank
