#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wavetank/error.hpp"

namespace wavetank {

/// The program to start is not on the PATH.
class MissingProgram : public Error {
public:
    using Error::Error;
};

/// How a child process ended.
struct ProcessResult {
    int status = 0;      ///< the exit status, or 128 plus the signal that ended it
    std::string output;  ///< the last 16 KiB of its standard output and standard error
};

/// A child process, started without a shell and fed through its standard input. It has a process group of its own,
/// so Ctrl+C reaches only us and we decide how it ends. Starting one makes this process ignore SIGPIPE.
class Process {
public:
    /// The first argument is the program. Throws MissingProgram, or an Error if it cannot start for another reason.
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills the child unless wait() has returned.
    ~Process();

    /// Blocks until the child has taken the bytes. False if it has stopped reading; wait() then tells why.
    [[nodiscard]] bool write(std::span<const std::byte> bytes);
    /// Closes the child's input and waits for it to end.
    ProcessResult wait();
    /// Ends the child, so that write() and wait() return. Any thread may call it.
    void kill();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wavetank
