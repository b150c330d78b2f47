#include "gui/panels/documents/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <tuple>
#include <utility>

#include "base/embedded.hpp"
#include "io/text.hpp"
#include "scene/toml/load.hpp"

namespace wavetank {
namespace {

constexpr auto teaching_order = std::to_array<std::string_view>(
    {"basics", "real water", "interference", "diffraction", "reflection", "refraction", "lenses", "waveguides",
     "resonance", "motion", "sound", "light", "simple water", "art"});

/// Scenes to meet before the others of their topic, which follow by title.
constexpr auto first_of_their_topic = std::to_array<std::string_view>(
    {"pond",         "ripple-tank", "superposition", "standing-waves", "huygens",      "signals",        "torus",
     "double-slit",  "two-sources", "phased-array",  "single-slit",    "plane-mirror", "mirror",         "refraction",
     "prism",        "lens",        "concave-lens",  "waveguide",      "fibre",        "drum",           "doppler",
     "rain-on-pond", "rainy-lake",  "stone-in-lake", "group-velocity", "ship-wake",    "critical-speed", "glass-plate",
     "swell",        "breakwater",  "tsunami",       "young-slits"});

std::ptrdiff_t rank_in(std::span<const std::string_view> order, std::string_view name) {
    return std::ranges::find(order, name) - order.begin();
}

Exhibit exhibit_of(std::string_view name) {
    Scene scene = builtin_scene(name);
    if (scene.topics.empty()) scene.topics.emplace_back("other");
    const auto files = embedded_files();
    const auto picture = std::ranges::find(files, fmt::format("thumbnails/{}.jpg", name), &EmbeddedFile::path);
    return {name, std::move(scene.title), std::move(scene.description), std::move(scene.topics),
            picture != files.end() ? picture->bytes : std::string_view()};
}

bool has_every_word(std::string_view text, std::string_view search) {
    const std::string plain = lower(text);
    std::istringstream words(lower(search));
    for (std::string word; words >> word;) {
        if (plain.find(word) == std::string::npos) return false;
    }
    return true;
}

}  // namespace

std::span<const Exhibit> exhibits() {
    static const std::vector<Exhibit> all = [] {
        std::vector<Exhibit> list;
        for (const std::string_view name : builtin_scene_names()) list.push_back(exhibit_of(name));
        std::ranges::sort(list, {}, [](const Exhibit& exhibit) {
            const std::string& topic = exhibit.topics.front();
            return std::tuple(rank_in(teaching_order, topic), topic, rank_in(first_of_their_topic, exhibit.name),
                              exhibit.title);
        });
        return list;
    }();
    return all;
}

std::span<const std::string> exhibit_topics() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> topics;
        for (const Exhibit& exhibit : exhibits()) {
            for (const std::string& topic : exhibit.topics) {
                if (std::ranges::count(topics, topic) == 0) topics.push_back(topic);
            }
        }
        std::ranges::stable_sort(topics, {}, [](const std::string& topic) { return rank_in(teaching_order, topic); });
        return topics;
    }();
    return all;
}

std::vector<const Exhibit*> find_exhibits(std::string_view topic, std::string_view search) {
    std::vector<std::pair<int, const Exhibit*>> ranked;
    for (const Exhibit& exhibit : exhibits()) {
        if (!topic.empty() && std::ranges::count(exhibit.topics, topic) == 0) continue;
        const std::string names = fmt::format("{} {}", exhibit.name, exhibit.title);
        if (!has_every_word(fmt::format("{} {} {}", names, fmt::join(exhibit.topics, " "), exhibit.description),
                            search)) {
            continue;
        }
        int rank = has_every_word(names, search) ? 2 : 4;
        if (lower(trim(search)) == exhibit.name || lower(trim(search)) == lower(exhibit.title)) rank = 0;
        ranked.emplace_back(rank + (topic.empty() || exhibit.topics.front() == topic ? 0 : 1), &exhibit);
    }
    std::ranges::sort(ranked);
    std::vector<const Exhibit*> found;
    found.reserve(ranked.size());
    for (const auto& [rank, exhibit] : ranked) found.push_back(exhibit);
    return found;
}

}  // namespace wavetank
