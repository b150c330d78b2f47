#pragma once

#include "wavetank/error.hpp"

// Ctrl+C unwinds the stack, so that unfinished outputs are removed and a recording is completed.
namespace wavetank {

class Interrupted : public Error {
public:
    explicit Interrupted(int signal) : Error("interrupted"), signal_(signal) {}

    /// Ends the process by that signal, which is how a shell knows to stop a loop.
    void pass_on() const;

private:
    int signal_;
};

/// Until this is called, Ctrl+C ends the process at once, even while it waits for input.
void catch_interrupts();
[[nodiscard]] bool interrupted();
void throw_if_interrupted();

}  // namespace wavetank
