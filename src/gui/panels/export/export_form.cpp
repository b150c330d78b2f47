#include "gui/panels/export/export_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/frame_rate.hpp"
#include "render/quality.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

using ExportFormat = ExportForm::Format;

bool is_moving(const ExportForm& form) {
    return !form.still();
}

bool is_drawn(const ExportForm& form) {
    return !form.heights();
}

bool can_be_clear(const ExportForm& form) {
    return !form.heights() && form.format != ExportFormat::mp4;
}

std::filesystem::path new_folder_like(const std::filesystem::path& file) {
    std::filesystem::path folder = file.parent_path() / file.stem();
    std::error_code ignored;
    for (int n = 2; std::filesystem::exists(folder, ignored); ++n) {
        folder = file.parent_path() / file.stem();
        folder += fmt::format("-{}", n);
    }
    return folder;
}

}  // namespace

std::string_view ExportForm::extension() const {
    switch (format) {
        case Format::mp4: return ".mp4";
        case Format::webm: return ".webm";
        case Format::mov: return ".mov";
        case Format::gif: return ".gif";
        default: return ".png";
    }
}

std::size_t ExportForm::aspect() const {
    const auto fits = [&](const Aspect& aspect) {
        ExportForm shaped = *this;
        shaped.reshape(aspect);
        return shaped == *this;
    };
    return static_cast<std::size_t>(std::ranges::find_if(usual_aspects, fits) - usual_aspects.begin());
}

void ExportForm::reshape(const Aspect& aspect) {
    constexpr int longest_short_side = 9216;  // its long side is then the largest that a picture may have
    const double unit = 1.0 * std::min({width, height, longest_short_side}) / std::min(aspect.across, aspect.up);
    width = static_cast<int>(std::lround(unit * aspect.across));
    height = static_cast<int>(std::lround(unit * aspect.up));
}

Shot ExportForm::shot(const std::filesystem::path& file) const {
    return {.output = numbered() ? new_folder_like(file) / "%05d.png" : file,
            .size = heights() ? std::nullopt : std::optional(PixelSize{width, height}),
            .time = time,
            .duration = duration,
            .fps = fps,
            .supersampling = supersampling,
            .overlays = overlays && is_drawn(*this),
            .transparent = transparent && can_be_clear(*this),
            .loop = loop && is_moving(*this),
            .heights = heights()};
}

// clang-format off
const Schema<ExportForm>& export_schema() {
    static const Schema<ExportForm> table{"export", {
        {&ExportForm::format, {.key = "format", .label = "Format",
            .help = "Height maps are 16-bit PNGs of the displacement, with one pixel a cell, for other 3-D tools.",
            .choices = {"mp4", "webm", "mov", "gif", "frames", "picture", "height_maps", "height_map"},
            .choice_labels = {"MP4 video", "WebM video", "ProRes video", "GIF", "Numbered PNGs", "PNG picture",
                              "Numbered height maps", "Height map"}}},
        {&ExportForm::width, {.key = "width", .label = "Width", .unit = "px", .help = "It need not fit the window. 4K is 3840, and 8K is 7680.",
            .valid = {1, 16384}, .slider = {160, 7680}, .logarithmic = true}, is_drawn},
        {&ExportForm::height, {.key = "height", .label = "Height", .unit = "px", .help = "It need not fit the window. 4K is 2160, and 8K is 4320.",
            .valid = {1, 16384}, .slider = {90, 4320}, .logarithmic = true}, is_drawn},
        {&ExportForm::time, {.key = "time", .label = "Scene's time", .unit = "s",
            .help = "The simulated time of the picture, or of a video's first frame.",
            .valid = not_negative, .slider = {0, 60}}},
        {&ExportForm::duration, {.key = "duration", .label = "Length", .unit = "s", .help = "Seconds of video.",
            .valid = {1e-3, 999'999}, .slider = {1, 120}, .logarithmic = true}, is_moving},
        {&ExportForm::fps, {.key = "fps", .label = "Frame rate", .unit = "fps",
            .help = "Frames a second: a whole number, or 23.976, 29.97 or 59.94. A GIF keeps exact time at 10, 20, 25 "
                    "or 50.",
            .valid = {1, 1000}, .slider = {10, 60}}, is_moving,
            [](ExportForm& form) { form.fps = exact_frame_rate(form.fps).value_or(std::round(form.fps)); }},
        {&ExportForm::supersampling, {.key = "supersampling", .label = "Smoothing", .unit = "×",
            .help = "Samples along each side of a pixel. More give smoother edges, and take longer.",
            .valid = {1, Quality::most_supersampling}, .slider = {1, Quality::most_supersampling}}, is_drawn},
        {&ExportForm::loop, {.key = "loop", .label = "Loop",
            .help = "Makes the last frame lead into the first: it fits the sources' periods to the length and lets the "
                    "waves settle, or else cross-fades."}, is_moving},
        {&ExportForm::transparent, {.key = "transparent", .label = "Transparent",
            .help = "Leaves out the background. An MP4 cannot."}, can_be_clear},
        {&ExportForm::overlays, {.key = "overlays", .label = "Labels",
            .help = "Adds the colour bar, the scale bar and markers."}, is_drawn},
    }};
    return table;
}

std::span<const ExportPreset> export_presets() {
    static constexpr auto presets = std::to_array<ExportPreset>({
        {"video", "Video", "An MP4 in full HD", {}},
        {"loop", "4K loop", "A seamless MP4 in 4K",
            {.width = 3840, .height = 2160, .duration = 8, .loop = true}},
        {"gif", "GIF", "A short, small loop for the web",
            {.format = ExportFormat::gif, .width = 640, .height = 360, .duration = 4, .fps = 25, .loop = true}},
        {"picture", "Picture", "A PNG in 4K",
            {.format = ExportFormat::picture, .width = 3840, .height = 2160}},
        {"print", "8K", "A PNG in 8K, for print",
            {.format = ExportFormat::picture, .width = 7680, .height = 4320}},
    });
    return presets;
}
// clang-format on

}  // namespace wavetank
