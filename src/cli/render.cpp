#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "export/render_job.hpp"
#include "gl/context.hpp"
#include "scene/files.hpp"
#include "scene/import/open.hpp"
#include "scene/schema/overrule.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {

void render_command(const RenderOptions& options) {
    Opened opened = open_scene(options.scene, options.settings);
    for (const std::string& warning : opened.warnings) print_warning(warning);
    if (options.view) {
        opened.scene.view.mode = *options.view;
        overrule_take(opened.scene, "view.mode");
    }
    Shot shot = options.shot;
    if (options.height_range) {
        const ParamInfo info{.key = "--height-range", .unit = "m", .valid = positive, .is_height = true};
        decode(*options.height_range, for_kind(info, opened.scene.tank.wave), shot.height_range.emplace());
    }
    spare_inputs(opened.scene, options.shot.output, options.scene);
    spare_overridden_inputs(options.scene, options.settings, options.shot.output);
    catch_interrupts();
    const gl::HeadlessContext context;
    const gl::Device device = gl::query_device();
    RenderJob job(std::move(opened.scene), shot, device, solver_factory(options.solver, device));

    std::optional<Progress> progress;
    std::string_view activity;
    for (bool done = false;; done = job.work()) {
        for (const std::string& note : job.take_notes()) {
            progress.reset();
            tell(note);
        }
        if (done) return;
        if (std::exchange(activity, job.activity()) != job.activity() || !progress)
            progress.emplace(std::string(activity));
        progress->show(job.progress());
    }
}

}  // namespace wavetank
