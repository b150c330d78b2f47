#include "io/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): only some C libraries declare it

namespace wavetank {
namespace {

constexpr std::size_t kept_output = 16'384;

/// One end of a pipe.
class PipeEnd {
public:
    PipeEnd() = default;
    PipeEnd(const PipeEnd&) = delete;
    PipeEnd& operator=(const PipeEnd&) = delete;
    ~PipeEnd() { reset(); }

    void reset(int descriptor = -1) {
        if (descriptor_ >= 0) ::close(descriptor_);
        descriptor_ = descriptor;
    }
    [[nodiscard]] int get() const { return descriptor_; }

private:
    int descriptor_ = -1;
};

void open_pipe(PipeEnd& reading, PipeEnd& writing) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw Error("cannot open a pipe: " + std::generic_category().message(errno));
    // A second child that inherited the writing end would keep the first from ever seeing the end of its input.
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    reading.reset(ends[0]);
    writing.reset(ends[1]);
}

pid_t spawn_child(std::vector<std::string>& arguments, const PipeEnd& input, const PipeEnd& output) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);

    // An ignored signal stays ignored across exec, and the child did not ask for that.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setpgroup(&attributes, 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) throw MissingProgram(fmt::format("{} is not installed", arguments[0]));
    if (error != 0)
        throw Error(fmt::format("cannot start {}: {}", arguments[0], std::generic_category().message(error)));
    return child;
}

std::string read_to_end(const PipeEnd& pipe) {
    std::string text;
    std::array<char, 4096> block{};
    while (true) {
        const ssize_t count = ::read(pipe.get(), block.data(), block.size());
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return text;
        text.append(block.data(), count);
        if (text.size() > kept_output) text.erase(0, text.size() - kept_output);
    }
}

}  // namespace

struct Process::State {
    std::atomic<pid_t> child = 0;  ///< 0 once it has been waited for
    PipeEnd input;
    PipeEnd output;
    std::thread reader;  ///< a child whose output nobody reads would block, and stop taking its input
    ProcessResult result;
};

Process::Process(std::vector<std::string> arguments) : state_(std::make_unique<State>()) {
    assert(!arguments.empty());
    // Keeps another thread from starting a child between pipe() and fcntl().
    static std::mutex starting;
    const std::scoped_lock lock(starting);

    std::signal(SIGPIPE, SIG_IGN);
    PipeEnd child_input;
    PipeEnd child_output;
    open_pipe(child_input, state_->input);
    open_pipe(state_->output, child_output);
#ifdef F_SETPIPE_SZ
    ::fcntl(state_->input.get(), F_SETPIPE_SZ, 1 << 20);  // fewer context switches for each video frame
#endif
    state_->child = spawn_child(arguments, child_input, child_output);
    state_->reader = std::thread([state = state_.get()] { state->result.output = read_to_end(state->output); });
}

Process::~Process() {
    kill();
    wait();
}

void Process::kill() {
    if (const pid_t child = state_->child; child != 0) ::kill(-child, SIGKILL);
}

bool Process::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(state_->input.get(), bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return false;
        bytes = bytes.subspan(count);
    }
    return true;
}

ProcessResult Process::wait() {
    if (const pid_t child = state_->child; child != 0) {
        state_->input.reset();
        int status = 0;
        while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
        state_->child = 0;
        state_->reader.join();
        state_->result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return state_->result;
}

}  // namespace wavetank
