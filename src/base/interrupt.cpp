#include "base/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace wavetank {
namespace {

std::atomic<int> caught_signal = 0;

void note_signal(int signal) {
    caught_signal = signal;
}

}  // namespace

void Interrupted::pass_on() const {
    std::signal(signal_, SIG_DFL);
    std::raise(signal_);
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_signal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // as under nohup
#endif
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);  // a reader that has gone then fails a write, and the stack unwinds
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // a file size limit then fails a write, like a full disk
#endif
}

bool interrupted() {
    return caught_signal != 0;
}

void throw_if_interrupted() {
    if (interrupted()) throw Interrupted(caught_signal);
}

}  // namespace wavetank
