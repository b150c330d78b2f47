#include <fmt/format.h>

#include <utility>

#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"
#include "scene/import/open.hpp"
#include "scene/toml/save.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

void import_command(const ImportOptions& options) {
    std::optional<Convention> convention;
    if (options.convention) convention = static_cast<Convention>(*options.convention);
    Opened opened = open_scene(options.input, options.settings, convention);
    if (std::error_code ignored;
        !opened.native && std::filesystem::equivalent(options.input, options.output, ignored)) {
        throw InputError(
            fmt::format("{}: the scene would replace what it is made from; give -o a name such as scene.toml",
                        options.output.string()));
    }
    if (std::error_code ignored; is_regular_file(options.output, ignored) && is_image(first_bytes(options.output, 8))) {
        throw InputError(fmt::format("{}: the scene would replace a picture; give -o a name such as scene.toml",
                                     options.output.string()));
    }
    for (const std::string& warning : opened.warnings) print_warning(warning);
    spare_overridden_inputs(options.input, options.settings, options.output);
    save_scene(std::move(opened.scene), options.output);
}

}  // namespace wavetank
