#include "api/arrays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "io/npy.hpp"
#include "scene/files.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"

namespace wavetank {
namespace {

std::shared_ptr<const Array2D> checked_array(const std::string& name, RippleTank::Array array) {
    if (array.width < 1 || array.height < 1) throw InputError(fmt::format("{}: the array is empty", name));
    if (std::int64_t{array.width} * array.height != std::ssize(array.values)) {
        throw InputError(fmt::format("{}: the array is {} wide and {} high, but has {} values", name, array.width,
                                     array.height, array.values.size()));
    }
    if (std::ranges::any_of(array.values, [](float value) { return std::isinf(value); }))
        throw InputError(fmt::format("{}: the array has a value that is infinite, or too large for float32", name));
    return std::make_shared<const Array2D>(Array2D{array.width, array.height, std::move(array.values)});
}

}  // namespace

Scene with_arrays(Scene scene, RippleTank::Arrays arrays) {
    if (arrays.empty()) return scene;
    std::set<std::filesystem::path> named;
    rename_files(scene, [&](const std::filesystem::path& name) { return *named.insert(name).first; });
    for (auto& [name, array] : arrays) {
        if (!named.contains(name)) {
            throw InputError(fmt::format(R"(the scene has no file = "{}", so that array is unused)", shortened(name)));
        }
        scene.folder = scene.folder.with_array(name, checked_array(name, std::move(array)));
    }
    return scene;
}

void SetArrays::set(Simulation& simulation, std::string_view key, RippleTank::Array array) {
    Scene scene = simulation.scene();
    const SettingId setting = resolve(scene, key);
    const bool is_map = setting.param->kind == ParamKind::distribution;
    if (!is_map && (setting.table != "source" || setting.param->key != "file")) {
        throw InputError(
            fmt::format("{} takes no array; those are for maps, and for the file of a source", shortened(key)));
    }
    if (!is_map && scene.sources[setting.place].signal != Signal::file) {
        throw InputError(
            fmt::format("{} plays no samples, so it takes no array; give it one, with its sample_rate, when "
                        "the scene is loaded",
                        kind_and_name("source", setting.item)));
    }
    // An edit sees only that the name has changed.
    const std::string name = fmt::format("array {} ({})", ++count_, setting.param->key);
    Value value = Value::of(name);
    if (is_map) {
        Value table;
        table.put("file", std::move(value));
        value = std::move(table);
    }
    std::string& latest = names_[setting.text()];
    scene.folder = scene.folder.with_array(latest, nullptr).with_array(name, checked_array(name, std::move(array)));
    set_setting(scene, setting, value);
    simulation.edit(std::move(scene));
    simulation.release(key);
    latest = name;
}

}  // namespace wavetank
