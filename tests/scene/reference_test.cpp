// Keeps docs/scene-format.md true. WAVETANK_UPDATE_DOCS=1 makes the first test rewrite the page's key tables.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "io/files.hpp"
#include "scene/helpers.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

std::string reference_page() {
    return read_file(REFERENCE_PAGE, 1U << 20U);
}

std::string default_cell(const ParamInfo& info, const Value& value) {
    if (info.required) return "required";
    if (info.key == "depth") return "[by the tank](water.md#defaults)";
    if (info.key == "name") return "numbered";
    if (std::isinf(value.number)) return "never";
    if (info.kind != ParamKind::color || value.items.empty()) return fmt::format("`{}`", value.describe());
    std::string digits;
    for (const Value& part : value.items) digits += fmt::format("{:02x}", std::lround(255 * part.number));
    return fmt::format("`\"#{}\"`", digits);
}

std::string values_cell(const ParamInfo& info) {
    const std::string range = describe(info.valid);
    const auto with_range = [&](const std::string& kind) { return range.empty() ? kind : kind + " " + range; };
    switch (info.kind) {
        case ParamKind::flag: return "`true`, `false`";
        case ParamKind::number: return range.empty() ? "any number" : range;
        case ParamKind::integer: return fmt::format("a whole number from {} to {}", info.valid.low, info.valid.high);
        case ParamKind::text: return "text";
        case ParamKind::texts: return "a list of texts";
        case ParamKind::file: return "a file's name";
        case ParamKind::choice: return fmt::format("`{}`", fmt::join(info.choices, "`, `"));
        case ParamKind::pair: return with_range("two numbers");
        case ParamKind::points: return "a list of `[x, y]`";
        case ParamKind::color: return with_range("`\"#rrggbb\"`, or three numbers");
        case ParamKind::ramp: return fmt::format("`{}`, or a list of colours", fmt::join(info.choices, "`, `"));
        case ParamKind::edges: return fmt::format("`{}`, or a table of sides", fmt::join(edge_names, "`, `"));
        case ParamKind::distribution: return with_range("a number, formula or file");
        case ParamKind::any: break;
    }
    return "what the setting takes";
}

std::string kind_note(const ParamInfo& info) {
    if (info.wave.is_all()) return "";
    if (info.wave == all_but_water) return " *Not in water.*";
    return fmt::format(" *{} {}.*", info.wave.has(WaveType::membrane) ? "On" : "In", describe(info.wave));
}

template <class T>
void put_key_table(std::string& page) {
    const T defaults{};
    std::string table = "\n| Key | Default | Unit | Values | Meaning |\n|---|---|---|---|---|\n";
    for (const Param<T>& param : schema<T>().params) {
        const ParamInfo& info = param.info;
        table += fmt::format("| `{}` | {} | {} | {} | {}{}{} |\n", info.key, default_cell(info, param.get(defaults)),
                             info.unit, values_cell(info), info.help,
                             info.used_by.empty() ? "" : fmt::format(" *For: {}.*", info.used_by), kind_note(info));
    }
    const std::string mark = fmt::format("<!-- keys of {} -->\n", schema<T>().name);
    const std::size_t start = page.find(mark);
    const std::size_t end = page.find("<!-- end of keys -->", start);
    ASSERT_NE(end, std::string::npos) << "the page has no place for " << mark;
    page.replace(start, end - start, mark + table + "\n");
}

template <class... T>
std::string with_key_tables(std::string page) {
    (put_key_table<T>(page), ...);
    return page;
}

TEST(SceneReference, KeyTablesMatchTheDescriptors) {
    const std::string fresh = with_key_tables<Tank, View, Initial, Rain, Music, Poke, Object, Source, Probe, Screen,
                                              Note, Float, Slider, Change>(reference_page());
    if (std::getenv("WAVETANK_UPDATE_DOCS") != nullptr) {
        OutputFile file(REFERENCE_PAGE);
        file.write(fresh);
        file.commit();
    }
    EXPECT_TRUE(reference_page() == fresh)
        << "docs/scene-format.md is stale; run this test with WAVETANK_UPDATE_DOCS=1";
}

TEST(SceneReference, TheExampleLoads) {
    const std::string page = reference_page();
    const std::string_view fence = "```toml\n";
    ASSERT_NE(page.find(fence), std::string::npos);
    const std::size_t start = page.find(fence) + fence.size();
    const Scene scene = scene_of(page.substr(start, page.find("```", start) - start));
    EXPECT_FALSE(scene.objects.empty() || scene.sources.empty() || scene.probes.empty() || scene.changes.empty());
}

}  // namespace
}  // namespace wavetank
