#include "scene/import/open.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "io/audio.hpp"
#include "io/data_name.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"
#include "io/map.hpp"
#include "io/text.hpp"
#include "scene/files.hpp"
#include "scene/geometry/file_warnings.hpp"
#include "scene/geometry/ink.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/import/falstad.hpp"
#include "scene/import/falstad_text.hpp"
#include "scene/import/picture.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/save.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

/// Going through its text checks an imported scene as any other, and lets `overrides` mean the same.
Opened opened_from(Imported imported, const std::string& source, std::span<const std::string> overrides) {
    const std::string text = scene_text(imported.scene);
    if (to_utf8(text) != text)
        throw InputError(fmt::format("{}: the name is not UTF-8; rename the file", to_utf8(source)));
    Scene scene = parse_scene(text, source + " (as imported)", overrides);
    return {in_folder(std::move(scene), imported.scene.folder), std::move(imported.warnings)};
}

bool is_web_address(std::string_view text) {
    const std::string start = lower(text.substr(0, 8));
    return start.starts_with("http://") || start.starts_with("https://") || start.starts_with("www.");
}

[[noreturn]] void refuse_address(std::string_view address) {
    throw InputError(
        fmt::format("{}: this link holds no scene, and links are never fetched; download the file and open "
                    "that",
                    shortened(address)));
}

/// What to do with a file that is plainly something else.
std::string_view advice_for(std::string_view bytes) {
    if (is_audio(bytes))
        return R"(this is a sound; a source plays it with signal = "file", and a scene with file under [music])";
    if (bytes.starts_with("\x93NUMPY")) return R"(this is an array; a scene takes it as { file = "name.npy" })";
    if (is_esri_grid(bytes))
        return R"(this is an ESRI grid; a tank of water takes it as depth = { file = "name.asc" })";
    if (bytes.starts_with("{\\rtf") || bytes.starts_with("PK\3\4")) {
        return "this is a document or an archive; a scene is saved as plain text";
    }
    return "";
}

/// A picture names its scene's files by their full paths, but they may have been moved along with it.
Scene with_files_found(Scene scene) {
    rename_files(scene, [&](const fs::path& file) {
        std::error_code ignored;
        const bool moved =
            !fs::exists(scene.folder / file, ignored) && fs::exists(scene.folder / file.filename(), ignored);
        return moved && file.is_absolute() ? file.filename() : file;
    });
    return scene;
}

/// A scene's own text, or else a Ripple Tank link among other words, as in a mail or a shortcut.
Opened open_words(const std::string& text, const std::string& source, std::span<const std::string> overrides) {
    try {
        return {parse_scene(text, source, overrides), {}, true};
    } catch (const InputError&) {
        const std::optional<std::string> link = falstad::link_within(to_utf8(text));
        if (!link || lower_extension(source) == ".toml") throw;
        Opened opened = opened_from(import_falstad(*link, source), source, overrides);
        opened.warnings.push_back(source + ": the Ripple Tank link in it was opened, and the other words ignored");
        return opened;
    }
}

Opened open_file(const std::string& name, std::span<const std::string> overrides,
                 std::optional<Convention> convention) {
    const fs::path path(name);
    const std::string bytes =
        read_file(path, is_image(first_bytes(path, 8)) ? largest_picture_file : largest_scene_file);
    if (const auto text = convention ? std::nullopt : text_in_png(bytes, "wavetank scene", name)) {
        return {with_files_found(in_folder(parse_scene(*text, name, overrides), path.parent_path()))};
    }
    if (convention || is_image(bytes) || other_image_kind(bytes)) {
        if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
            throw InputError(fmt::format("{}: a picture must be in a regular file, as its scene names it", name));
        }
        return opened_from(import_picture(bytes, path, convention.value_or(Convention::drawing)), name, overrides);
    }
    if (const std::string_view advice = advice_for(bytes); !advice.empty()) {
        throw InputError(fmt::format("{}: {}", name, advice));
    }
    // An empty scene is valid, but an empty picture is a failed download.
    if (const std::string kind = lower_extension(path); bytes.empty() && !kind.empty() && kind != ".toml") {
        throw InputError(fmt::format("{}: the file is empty", name));
    }
    if (const std::string text = to_utf8(bytes); is_falstad(text)) {
        return opened_from(import_falstad(text, name), name, overrides);
    }
    Opened opened = open_words(bytes, name, overrides);
    opened.scene = in_folder(std::move(opened.scene), path.parent_path());
    return opened;
}

/// The file that pasted text names, as a file manager copies it.
std::string pasted_path(std::string_view text) {
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    return linked_file(text).value_or(std::string(text));
}

/// Text from a chat or a web page may come between lines of three backticks.
std::string without_fence(const std::string& text) {
    const std::string_view inner = trim(text);
    const std::size_t start = inner.find('\n');
    if (!inner.starts_with("```") || !inner.ends_with("\n```")) return text;
    return std::string(inner.substr(start, inner.size() - 3 - start));
}

/// A picture that cannot be read should stop the opening, and not the first step.
Opened with_files_read(Opened opened) {
    traced_objects(opened.scene);
    for (const Source& source : opened.scene.sources) {
        if (source.shape == SourceShape::picture) traced_ink(source, opened.scene.folder);
    }
    std::ranges::move(file_warnings(opened.scene), std::back_inserter(opened.warnings));
    return opened;
}

}  // namespace

Opened open_scene(const std::string& name, std::span<const std::string> overrides,
                  std::optional<Convention> convention) {
    std::error_code ignored;
    if (fs::exists(name, ignored) && !fs::is_directory(name, ignored)) {
        return with_files_read(open_file(name, overrides, convention));
    }
    if (convention)
        throw InputError(fmt::format("{}: a convention is for a picture, and this is no file", shortened(name)));
    // A name that is no file may still look like a record, as "s 1 2.txt" does, so only links count here.
    if (name.find_first_of(":?/") != std::string::npos && is_falstad(name)) {
        return with_files_read(opened_from(import_falstad(name, "the link"), "the link", overrides));
    }
    if (const auto link = falstad::link_within(name)) {
        return with_files_read(opened_from(import_falstad(*link, "the link"), "the link", overrides));
    }
    if (is_web_address(name)) refuse_address(name);
    return with_files_read({load_scene(name, overrides)});
}

void spare_overridden_inputs(const std::string& name, std::span<const std::string> overrides, const fs::path& output) {
    if (std::error_code ignored; overrides.empty() || !fs::is_regular_file(name, ignored)) return;
    Scene written;
    try {
        written = open_file(name, {}, {}).scene;
    } catch (const InputError&) {
        return;  // it is a scene only with the overrides
    }
    spare_inputs(std::move(written), output);
}

Opened open_text(std::string_view text) {
    const std::string source = "the pasted text";
    if (text.size() > largest_scene_file) throw InputError(source + " is larger than the limit of 64 MiB");
    const std::string clean = without_fence(to_utf8(text));
    const std::string_view words = trim(clean);
    if (words.empty()) throw InputError("there is no text to paste");
    if (words.find('\n') == std::string_view::npos) {
        std::error_code ignored;
        const std::string path = pasted_path(words);
        if (fs::path(path).is_absolute() && fs::is_regular_file(path, ignored)) {
            // Its name is lost here, so Save has nothing to overwrite.
            Opened opened = open_scene(path);
            opened.native = false;
            return opened;
        }
    }
    if (is_falstad(clean)) return with_files_read(opened_from(import_falstad(clean, source), source, {}));
    if (is_web_address(words) && !falstad::link_within(words)) refuse_address(words);
    Opened opened = open_words(clean, source, {});
    opened.native = false;
    return with_files_read(std::move(opened));
}

}  // namespace wavetank
