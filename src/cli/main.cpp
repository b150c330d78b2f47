#include <cstdio>
#include <new>

#include "base/interrupt.hpp"
#include "cli/command_line.hpp"
#include "wavetank/error.hpp"

namespace {

int report(const char* message, int status) {
    std::fprintf(stderr, "wavetank: %s\n", message);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        wavetank::run_command_line(argc, argv);
        if (std::fflush(stdout) != 0) throw wavetank::Error("cannot write to standard output");
        return 0;
    } catch (const wavetank::Interrupted& interrupted) {
        report(interrupted.what(), 1);
        interrupted.pass_on();
        return 1;
    } catch (const wavetank::InputError& error) {
        return report(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report("out of memory; try a lower tank.resolution or a smaller picture", 1);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
    }
}
