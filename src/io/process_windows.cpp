#include <fmt/format.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <thread>

#include "io/process.hpp"

namespace wavetank {
namespace {

constexpr std::size_t kept_output = 16'384;
constexpr DWORD pipe_bytes = 1U << 20U;

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

std::string cause_of(DWORD error) {
    return std::system_category().message(static_cast<int>(error));
}

void open_pipe(Handle& reading, Handle& writing) {
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (!CreatePipe(&read_end, &write_end, nullptr, pipe_bytes))
        throw Error("cannot open a pipe: " + cause_of(GetLastError()));
    reading.reset(read_end);
    writing.reset(write_end);
}

/// The one line that a child's C library splits into these arguments. Backslashes are special only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : argument) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return std::filesystem::path(std::u8string(line.begin(), line.end())).native();
}

Handle spawn_child(const std::vector<std::string>& arguments, const Handle& input, const Handle& output) {
    SetHandleInformation(input.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input.get(),
                       .hStdOutput = output.get(),
                       .hStdError = output.get()};
    // Windows would otherwise prefer a program of that name in the working folder, which may be someone else's files.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
    PROCESS_INFORMATION child{};
    // Without a console, the child does not get our Ctrl+C, and no console host keeps its pipes open.
    if (!CreateProcessW(nullptr, command_line(arguments).data(), nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr,
                        nullptr, &start, &child)) {
        const DWORD error = GetLastError();
        if (error == ERROR_FILE_NOT_FOUND) throw MissingProgram(fmt::format("{} is not installed", arguments[0]));
        throw Error(fmt::format("cannot start {}: {}", arguments[0], cause_of(error)));
    }
    CloseHandle(child.hThread);
    return Handle(child.hProcess);
}

std::string read_to_end(const Handle& pipe) {
    std::string text;
    std::array<char, 4096> block{};
    for (DWORD count = 0; ReadFile(pipe.get(), block.data(), block.size(), &count, nullptr);) {
        text.append(block.data(), count);
        if (text.size() > kept_output) text.erase(0, text.size() - kept_output);
    }
    std::erase(text, '\r');
    return text;
}

}  // namespace

struct Process::State {
    Handle child;  ///< kept to the end, for kill() on another thread
    Handle input;
    Handle output;
    std::thread reader;  ///< a child whose output nobody reads would block, and stop taking its input
    ProcessResult result;
};

Process::Process(std::vector<std::string> arguments) : state_(std::make_unique<State>()) {
    assert(!arguments.empty());
    // Keeps a child that another thread starts from inheriting this one's pipes.
    static std::mutex starting;
    const std::scoped_lock lock(starting);

    Handle child_input;
    Handle child_output;
    open_pipe(child_input, state_->input);
    open_pipe(state_->output, child_output);
    state_->child = spawn_child(arguments, child_input, child_output);
    state_->reader = std::thread([state = state_.get()] { state->result.output = read_to_end(state->output); });
}

Process::~Process() {
    kill();
    wait();
}

void Process::kill() {
    TerminateProcess(state_->child.get(), 1);
}

bool Process::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes));
        DWORD count = 0;
        if (!WriteFile(state_->input.get(), bytes.data(), size, &count, nullptr)) return false;
        bytes = bytes.subspan(count);
    }
    return true;
}

ProcessResult Process::wait() {
    if (state_->reader.joinable()) {
        state_->input.reset();
        WaitForSingleObject(state_->child.get(), INFINITE);
        DWORD status = 1;
        GetExitCodeProcess(state_->child.get(), &status);
        state_->reader.join();
        state_->result.status = static_cast<int>(status);
    }
    return state_->result;
}

}  // namespace wavetank
