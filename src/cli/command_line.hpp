#pragma once

namespace wavetank {

/// Carries out the command that the arguments name. Throws an InputError if they are wrong.
void run_command_line(int argc, const char* const* argv);

}  // namespace wavetank
