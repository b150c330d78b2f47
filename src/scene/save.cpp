#include "scene/save.hpp"

#include <fmt/core.h>

#include "io/files.hpp"
#include "scene/load.hpp"
#include "scene/schema.hpp"
#include "scene/setting.hpp"
#include "scene/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_named_file = std::uintmax_t{4} << 30U;

/// Returns whether the value names a file.
bool rename_in(Value& value, ParamKind kind, const FileRenamer& rename) {
    Value* name = kind == ParamKind::file ? &value : value.find("file");
    if (name == nullptr || name->text.empty()) return false;
    name->text = rename(name->text).generic_string();
    return true;
}

template <class T>
void rename_in(T& item, const FileRenamer& rename) {
    for (const Param<T>& param : schema<T>().params) {
        const ParamKind kind = param.info.kind;
        if ((kind != ParamKind::file && kind != ParamKind::distribution) || !param.applies(item)) continue;
        if (Value value = param.get(item); rename_in(value, kind, rename)) param.set(item, value);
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

fs::path in_full(const fs::path& path) {
    std::error_code failure;
    const fs::path full = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), failure);
    return failure ? fs::absolute(path) : full;
}

/// The name in `folder` of a copy of `file`, which is made unless one is there already.
fs::path copy_into(const fs::path& folder, const fs::path& file) {
    const std::string bytes = read_file(file, largest_named_file);
    for (int n = 1;; ++n) {
        fs::path name = n == 1 ? file.filename()
                               : fs::path(fmt::format("{}-{}{}", file.stem().string(), n, file.extension().string()));
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(folder / name, ignored))) {
            OutputFile copy(folder / name);
            copy.write(bytes);
            copy.commit();
            return name;
        }
        if (fs::file_size(folder / name, ignored) == bytes.size() && read_file(folder / name, bytes.size()) == bytes) {
            return name;
        }
    }
}

}  // namespace

void rename_files(Scene& scene, const FileRenamer& rename) {
    for_each_table([&](auto table) { rename_in(scene.*table, rename); });
    for_each_item_list([&](auto list) {
        for (auto& item : scene.*list) rename_in(item, rename);
    });
    for (Change& change : scene.changes) {
        if (change.value.type != Value::Type::text && change.value.type != Value::Type::table) continue;
        rename_in(change.value, kind_of_setting(SettingKey::parse(change.key, {})), rename);
    }
}

Scene with_absolute_files(Scene scene) {
    rename_files(scene, [&](const fs::path& file) { return in_full(scene.folder / file); });
    return scene;
}

Scene save_scene(Scene scene, const fs::path& path) {
    OutputFile file(path);
    const fs::path folder = in_full(path.parent_path());
    rename_files(scene, [&](const fs::path& name) {
        const fs::path full = in_full(scene.folder / name);
        const fs::path within = full.lexically_relative(folder);
        if (!within.empty() && *within.begin() != "..") return within;
        // A file that has gone must not keep the rest of the work from being saved.
        std::error_code ignored;
        return fs::is_regular_file(full, ignored) ? copy_into(folder, full) : full;
    });
    const std::string text = scene_text(scene);
    try {
        scene = parse_scene(text, path.filename().string());
    } catch (const InputError& error) {
        throw Error(fmt::format("the scene was not saved, as it would not open again: {}", error.what()));
    }
    file.write(text);
    file.commit();
    scene.folder = path.parent_path();
    return scene;
}

}  // namespace wavetank
