#include "session/preferences.hpp"

#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/toml/read_table.hpp"
#include "scene/toml/toml.hpp"

namespace wavetank {
namespace {

constexpr int preferences_format = 1;
constexpr std::uintmax_t largest_preferences = 1U << 20U;

}  // namespace

const Schema<Preferences>& preferences_schema() {
    // clang-format off
    static const Schema<Preferences> table{"window", {
        {&Preferences::quality, {.key = "quality", .label = "Quality",
            .help = "Auto draws as well as it can while staying smooth. Screenshots always use the best.",
            .choices = {"auto", "low", "best"}}},
        {&Preferences::overlays, {.key = "overlays", .label = "Labels",
            .help = "Show the colour bar, the scale bar, and markers for sources and probes."}},
        {&Preferences::capture_panels, {.key = "capture_panels", .label = "With panels",
            .help = "Screenshots and recordings show the whole window, not the tank alone."}},
        {&Preferences::plots_height, {.key = "plots_height", .label = "Height of the plots",
            .help = "How tall the strip under the tank has been dragged. 0 is its usual height.",
            .valid = {0, 10000}}},
        {&Preferences::rewind_memory, {.key = "rewind_memory", .label = "Rewind memory",
            .help = "In MiB. More lets a large tank go further back, and makes going back quicker. 0 turns it off.",
            .valid = {0, 65536}, .slider = {0, 2048}}},
    }};
    // clang-format on
    return table;
}

Preferences load_preferences(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return {};
    const Value document = parse_toml(to_utf8(read_file(path, largest_preferences)), path.string());
    if (const Value* format = document.find("format"); format != nullptr && format->as_number() != preferences_format) {
        format->where.fail(fmt::format("these settings have format {}, and this wavetank reads format {}",
                                       format->describe(), preferences_format));
    }
    const Value* table = document.find(preferences_schema().name);
    return table != nullptr ? read_table(*table, preferences_schema()) : Preferences{};
}

void save_preferences(const std::filesystem::path& path, const Preferences& preferences) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    OutputFile file(path);
    file.write(fmt::format("format = {}\n\n[{}]\n", preferences_format, preferences_schema().name));
    for (const Param<Preferences>& param : preferences_schema().params) {
        file.write(fmt::format("{} = {}\n", param.info.key, param.get(preferences).describe()));
    }
    file.commit();
}

}  // namespace wavetank
