#include "app/commands.hpp"
namespace wavetank {
void window_command(const WindowOptions&) {}
void bench_command(bool, bool) {}
}  // namespace wavetank
