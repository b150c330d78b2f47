#include "scene/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/files.hpp"
#include "io/numbered_files.hpp"
#include "scene/sampler.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

/// Gets a file's name and the setting that gives it, and returns the name to put there.
using FileVisitor = std::function<fs::path(const fs::path&, const SettingKey&)>;

/// Returns whether the value has changed.
bool visit_file(Value& value, ParamKind kind, const SettingKey& key, const FileVisitor& visit) {
    Value* name = kind == ParamKind::file ? &value : value.find("file");
    if (name == nullptr || name->text.empty()) return false;
    std::string text = name->text;
    std::ranges::replace(text, '\\', '/');  // a change's value is as it was typed
    text = visit(text, key).generic_string();
    return std::exchange(name->text, text) != text;
}

template <class T>
void visit_files(T& item, const std::string& name, const FileVisitor& visit) {
    for (const Param<T>& param : schema<T>().params) {
        const ParamKind kind = param.info.kind;
        if ((kind != ParamKind::file && kind != ParamKind::distribution) || !param.applies(item)) continue;
        const SettingKey key{std::string(schema<T>().name), name, std::string(param.info.key)};
        if (Value value = param.get(item); visit_file(value, kind, key, visit)) param.set(item, value);
    }
}

ParamKind kind_of_setting(const SettingKey& key) {
    ParamKind kind = ParamKind::any;
    const auto look = [&]<class T>(const Schema<T>& table) {
        if (const Param<T>* param = table.name == key.table ? table.find(key.param) : nullptr) kind = param->info.kind;
    };
    for_each_table([&]<class T>(T Scene::*) { look(schema<T>()); });
    for_each_item_list([&]<class T>(std::vector<T> Scene::*) { look(schema<T>()); });
    return kind;
}

void visit_files(Scene& scene, const FileVisitor& visit) {
    for_each_table([&](auto table) { visit_files(scene.*table, "", visit); });
    for_each_item_list([&](auto list) {
        for (auto& item : scene.*list) visit_files(item, item.name, visit);
    });
    for (Change& change : scene.changes) {
        if (change.value.type != Value::Type::text && change.value.type != Value::Type::table) continue;
        const SettingKey key = SettingKey::parse(change.key, {});
        visit_file(change.value, kind_of_setting(key), key, visit);
    }
}

}  // namespace

void rename_files(Scene& scene, const FileRenamer& rename) {
    visit_files(scene, [&](const fs::path& name, const SettingKey&) { return rename(name); });
}

std::vector<std::string> map_warnings(const Scene& scene) {
    std::vector<std::string> warnings;
    const auto look = [&]<class T>(const T& item) {
        for (const Param<T>& param : schema<T>().params) {
            if (param.info.kind != ParamKind::distribution || !param.applies(item, scene.tank.wave)) continue;
            const Value value = param.get(item);
            if (value.find("file") == nullptr) continue;
            Distribution map;
            decode(value, param.info, map);
            // An initial field is not kept, and a NumPy one may be too large to read twice.
            constexpr bool kept = !std::is_same_v<T, Initial>;
            if (!kept && lower_extension(map.file) == ".npy") continue;
            for (std::string& warning : Sampler(map, param.info.key, scene.tank, scene.folder, kept).warnings()) {
                if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
            }
        }
    };
    look(scene.tank);
    look(scene.initial);
    std::ranges::for_each(scene.objects, look);
    return warnings;
}

void forget_unused_files(Scene& scene) {
    if (scene.folder.holds_nothing()) return;
    std::vector<fs::path> names;
    rename_files(scene, [&](const fs::path& name) { return names.emplace_back(name); });
    names.emplace_back(scene.music.formula);  // its sound is held under that name
    scene.folder = scene.folder.keeping(names);
}

void spare_inputs(Scene scene, const fs::path& output, const fs::path& origin) {
    std::vector<fs::path> replaced = existing_frames(output);
    replaced.push_back(output);
    const auto spare = [&](const fs::path& input, const std::string& role) {
        for (const fs::path& file : replaced) {
            if (std::error_code ignored; !equivalent(file, input, ignored)) continue;
            throw InputError(fmt::format("{}: {}, so give the output another name", file.string(), role));
        }
    };
    visit_files(scene, [&](const fs::path& name, const SettingKey& key) {
        spare(scene.folder / name, fmt::format("the scene uses this file as {}", shortened(key.text())));
        return name;
    });
    spare(origin, "the scene comes from this file");
}

}  // namespace wavetank
