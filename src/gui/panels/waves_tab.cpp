#include <fmt/format.h>

#include "gui/panels/fire_row.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/panels/tabs.hpp"
#include "gui/panels/wording.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/schema.hpp"
#include "scene/wave_kind.hpp"
#include "sim/warnings.hpp"

namespace wavetank {
namespace {

void wave_switch(Sheet& sheet, WaveType wave) {
    constexpr auto kinds =
        std::to_array<Segment>({{wave_names[0], "Membrane", "All waves have one speed, as on a drum skin"},
                                {wave_names[1], "Water", "Long waves outrun short ones, and slow down in the shallows"},
                                {wave_names[2], "Sound", "Pressure in air, or in any other fluid"},
                                {wave_names[3], "Light", "The tank shrinks until its waves have a colour"}});
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (const auto picked = segments(sheet.gui, "wave", kinds, static_cast<std::size_t>(wave), size))
        sheet.commands.emplace_back(SetSetting{"tank.wave", Value::of(std::string(wave_names.at(*picked)))});
}

void depth_rows(Sheet& sheet, const Scene& scene) {
    const Tank& tank = scene.tank;
    unpinned_row(sheet, "tank.depth");
    if (tank.depth.varies()) remark(sheet, "The depth varies from place to place. Type a number to level the bed.");
    const double limit = deepest_cells * tank.cell();
    if (const auto warning = find_too_deep(scene, sheet.model.session->simulation().problem())) {
        caution(sheet, capitalized(*warning) + ".");
    } else if (!tank.depth.varies() && tank.depth.constant > limit) {
        remark(sheet, fmt::format("It is treated as {} deep, which is {:g} cells.", format_quantity(limit, "m"),
                                  deepest_cells));
    }
}

void source_rows(Sheet& sheet, const Source& source) {
    std::vector keys{"frequency", "amplitude"};
    if (source.has_frequency() || source.wavelength > 0) keys = {"frequency", "wavelength", "amplitude"};
    if (source.signal == Signal::file) keys = {"playback", "amplitude"};
    if (source.is_stamp()) keys = {"amplitude", "repeat"};
    if (source.is_hull()) keys = {source.moves() ? "velocity" : "top_speed", "draft"};
    if (source.is_hull() && source.motion != Motion::straight) keys[0] = "period";
    if (source.is_row()) keys.insert(keys.end(), {"count", "spacing"});
    if (source.is_row() && (source.has_carrier() || source.is_steady())) keys.push_back("phase_step");
    const auto in_full = [&](const char* key) { return fmt::format("source.{}.{}", source.name, key); };
    std::erase_if(keys, [&](const char* key) { return is_pinned(sheet.model.session->scene(), in_full(key)); });
    if (keys.empty()) return;
    heading(sheet.gui, fmt::format("{}: {}", source.is_hull() ? "Boat" : "Source", source.name));
    for (const char* key : keys) setting_row(sheet, in_full(key));
}

void tank_rows(Sheet& sheet, const Scene& scene) {
    heading(sheet.gui, "Whole tank");
    wave_switch(sheet, scene.tank.wave);
    if (scene.tank.is_water()) {
        depth_rows(sheet, scene);
    } else if (!scene.tank.is_light()) {
        unpinned_row(sheet, "tank.speed");
    }
    if (!scene.tank.is_light()) unpinned_row(sheet, "tank.damping");
    unpinned_row(sheet, "tank.resolution");
    unpinned_row(sheet, "view.time_scale");
    if (scene.rain.rate > 0 || is_offered("rain", scene.tank.wave)) unpinned_row(sheet, "rain.rate");
}

}  // namespace

void draw_waves_tab(Sheet& sheet, std::span<Part* const> parts) {
    constexpr std::size_t most_sources_listed = 8;
    const Scene& scene = sheet.model.session->scene();
    paragraph(sheet.gui.font(Font::small), theme::muted, scene.description);
    if (!scene.sliders.empty()) heading(sheet.gui, "Try");
    pinned_rows(sheet);
    fire_row(sheet);
    play_back_row(sheet, scene.probes);
    draw_slot(parts, Slot::music, sheet);
    tank_rows(sheet, scene);
    heading(sheet.gui, "Your poke");
    field_rows(sheet, finger_schema(), {"radius", "strength"}, sheet.model.finger,
               sheet.model.session->yardstick().finger);
    for (std::size_t n = 0; n < std::min(scene.sources.size(), most_sources_listed); ++n)
        source_rows(sheet, scene.sources[n]);
    if (const auto warning = find_doubtful_signal(scene)) caution(sheet, *warning + ".");
    if (const auto warning = find_lost_sound(scene, sheet.model.session->simulation().problem()))
        caution(sheet, capitalized(*warning) + ".");
}

}  // namespace wavetank
