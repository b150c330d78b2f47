#include "scene/geometry/file_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/data_name.hpp"
#include "scene/files.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/lettering.hpp"
#include "scene/schema/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Of the pictures at the start, and of those that changes bring in.
void add_picture_warnings(const Scene& scene, std::vector<std::string>& warnings) {
    const auto look = [&](const Object& object) {
        const std::optional<std::string> warning = picture_warning(object, scene.folder);
        if (warning && std::ranges::count(warnings, *warning) == 0) warnings.push_back(*warning);
    };
    std::ranges::for_each(scene.objects, look);
    for (const Source& source : scene.sources) {
        if (source.has_outline()) look(outline_object(source));
    }
    Scene later{.tank = scene.tank, .objects = scene.objects, .sources = scene.sources, .folder = scene.folder};
    for (const Change& change : scene.changes) {
        if (change.value.type != Value::Type::text) continue;
        const SettingId setting = resolve(scene, change.key);
        const std::string_view key = setting.param->key;
        const bool of_object = setting.table == "object";
        if (!of_object && (setting.table != "source" || !scene.sources[setting.place].has_outline())) continue;
        if (key != (of_object ? "file" : "picture") && key != "convention" && key != "text" && key != "font") continue;
        set_setting(later, setting, change.value);
        look(of_object ? later.objects[setting.place] : outline_object(later.sources[setting.place]));
    }
}

/// A panorama that a change brings in is not read until it is shown.
void add_panorama_warnings(const Scene& scene, std::vector<std::string>& warnings) {
    for (const Change& change : scene.changes) {
        if (change.value.type != Value::Type::text || change.value.text.empty()) continue;
        const SettingId setting = resolve(scene, change.key);
        if (setting.param->key != "panorama") continue;
        Scene later;
        set_setting(later, setting, change.value);
        const std::filesystem::path file = scene.folder / later.view.panorama.file;
        if (std::error_code ignored; is_data_name(later.view.panorama.file) || std::filesystem::exists(file, ignored))
            continue;
        warnings.push_back(change.value.where.describe(fmt::format("the panorama {} does not exist", file.string())));
    }
}

}  // namespace

std::vector<std::string> file_warnings(const Scene& scene) {
    std::vector<std::string> warnings;
    try {
        add_panorama_warnings(scene, warnings);
        add_picture_warnings(scene, warnings);
        std::ranges::move(map_warnings(scene), std::back_inserter(warnings));
    } catch (const InputError&) {
        return warnings;  // the simulation refuses the file when it needs it
    }
    return warnings;
}

}  // namespace wavetank
