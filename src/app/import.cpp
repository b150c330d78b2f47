#include "app/commands.hpp"
#include "scene/load.hpp"
#include "scene/save.hpp"

namespace wavetank {

void import_command(const ImportOptions& options) {
    save_scene(load_scene(options.input, options.settings), options.output);
}

}  // namespace wavetank
