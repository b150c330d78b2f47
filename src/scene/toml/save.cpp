#include "scene/toml/save.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/data_name.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_named_file = std::uintmax_t{4} << 30U;

fs::path in_full(const fs::path& path) {
    std::error_code failure;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path, failure);
    if (failure) return path;  // the working folder has gone
    const fs::path full = fs::weakly_canonical(absolute, failure);
    return failure ? absolute : full;
}

/// The name in `folder` of a file with these bytes, which is made unless one is there already.
fs::path copy_into(const fs::path& folder, const fs::path& like, const std::string& bytes, const fs::path& scene) {
    for (int n = 1;; ++n) {
        fs::path name =
            n == 1 ? like : fs::path(fmt::format("{}-{}{}", like.stem().string(), n, like.extension().string()));
        if (name == scene.filename()) continue;
        std::error_code ignored;
        const fs::file_status there = fs::symlink_status(folder / name, ignored);
        if (!fs::exists(there)) {
            OutputFile copy(folder / name);
            copy.write(bytes);
            copy.commit();
            return name;
        }
        if (fs::is_regular_file(there) && fs::file_size(folder / name, ignored) == bytes.size() &&
            read_file(folder / name, bytes.size()) == bytes) {
            return name;
        }
    }
}

/// What the scene file at `path` is to call the file that has been `name`, and is at `full`.
fs::path name_beside(const fs::path& path, const fs::path& name, const fs::path& full) {
    std::error_code ignored;
    const fs::path folder = in_full(path.parent_path());
    fs::path within = full.lexically_relative(folder);
    if (!within.empty() && *within.begin() != ".." && is_utf8(within.string())) return within;
    if (fs::is_regular_file(full, ignored)) {
        return copy_into(folder, to_utf8(full.filename().string()), read_file(full, largest_named_file), path);
    }
    // A file that has gone must not keep the rest of the work from being saved. It may have moved with the scene.
    for (const fs::path& moved : {name, name.filename()}) {
        if (fs::is_regular_file(folder / moved, ignored)) return moved;
    }
    return full;
}

}  // namespace

Scene with_absolute_files(Scene scene) {
    rename_files(scene, [&](const fs::path& file) { return is_data_name(file) ? file : in_full(scene.folder / file); });
    return scene;
}

Scene save_scene(Scene scene, const fs::path& path) {
    spare_inputs(scene, path);
    OutputFile file(path);
    const Folder folder = scene.folder;
    const bool is_device = file.temporary() == path;
    rename_files(scene, [&](const fs::path& name) {
        if (is_data_name(name)) {
            if (is_device) return name;
            const std::string bytes = data_bytes(name);
            const std::string like =
                path.stem().string() + (bytes.starts_with("\xFF") ? "-picture.jpg" : "-picture.png");
            return copy_into(in_full(path.parent_path()), like, bytes, path);
        }
        const fs::path full = in_full(scene.folder / name);
        return is_device ? full : name_beside(path, name, full);
    });
    const std::string text = scene_text(scene);
    if (!is_utf8(text)) throw Error("the scene was not saved, as the name of a file in it is not UTF-8; rename that");
    try {
        scene = parse_scene(text, path.filename().string());
    } catch (const InputError& error) {
        throw Error(fmt::format("the scene was not saved, as it would not open again: {}", error.what()));
    }
    file.write(text);
    file.commit();
    scene.folder = folder.path() == path.parent_path() ? folder : path.parent_path();
    return scene;
}

}  // namespace wavetank
