#include "scene/import/falstad.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <utility>

#include "io/text.hpp"
#include "scene/import/falstad_draft.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace falstad {
namespace {

constexpr std::size_t largest_text = 64U << 20U;
constexpr int any_flags = 1 << 30;

/// A type, and at least three numbers.
bool looks_like_record(std::string_view line) {
    Record record(line);
    const std::string_view type = record.type();
    if (type == "$") return record.at_number();
    const bool letter =
        type.size() == 1 && std::string_view("sSdwbcepWmEtlgMPxLA").find(type) != std::string_view::npos;
    const bool number = type.size() == 3 && type >= "200" && type <= "205";
    if (!letter && !number) return false;
    for (int n = 0; n < 3; ++n) {
        if (!record.at_number()) return false;
        record.word("number");
    }
    return true;
}

Header read_header(Record record) {
    const int flags = record.whole("flags", 0, any_flags);
    if ((flags & 1) == 0) {
        throw InputError(
            "this is the Ripple Tank's old raster format of 2016, which neither wavetank nor the Ripple "
            "Tank of today can read; draw the scene again in either");
    }
    Header header;
    header.side = record.whole("grid size", min_grid_side, max_grid_side);
    header.border = record.whole("border", 0, max_grid_side);
    if (header.border == 0) header.border = std::max(20, header.side / 8);
    const double damping = record.number("damping", 0);
    header.damping = (flags & 2) != 0 ? damping : 0;
    // An early version has a flag for fixed edges here, and no scale.
    const bool early = record.has_more() && !record.at_number();
    header.sound = early ? !record.flag("kind of wave") : record.whole("kind of wave", 0, 4) == 0;
    header.range = std::exp(5 - record.number("brightness", -1000, 3000) / 100);
    if (!early) header.cell = record.number("scale", 1e-12, 1e9);
    return header;
}

/// The first header, or the settings that the Ripple Tank starts with. `line` becomes its number.
Header find_header(std::string_view text, const std::string& source, int& line) {
    for (line = 1; !text.empty(); ++line) {
        const Record record(take_line(text));
        if (record.type() != "$") continue;
        try {
            return read_header(record);
        } catch (const InputError& error) {
            const Where where{std::make_shared<const std::string>(source), line};
            where.fail(fmt::format("the header cannot be used: {}", error.what()));
        }
    }
    line = 0;
    return {};
}

void read_record(Record& record, Draft& draft) {
    if (record.type() == "$") throw InputError("a scene has one header");
    if (record.type() == "a") return;  // a slider, whose value is in the record that it belongs to
    const bool flagged = record.at_number();
    const int flags = flagged ? record.whole("flags", -any_flags, any_flags) : 0;
    if (!read_shape(record, draft) && !read_source(record, flags, draft) && !read_marker(record, draft)) {
        throw InputError("its type is unknown");
    }
}

/// As when text has lost its line breaks.
bool holds_second_record(std::string_view line) {
    for (std::size_t n = 2; n + 1 < line.size(); ++n) {
        if (line[n - 1] == ' ' && line[n + 1] == ' ' && looks_like_record(line.substr(n))) return true;
    }
    return false;
}

Imported import_text(std::string_view text, const std::string& source) {
    int header_line = 0;
    Draft draft(find_header(text, source, header_line), source);
    while (!text.empty()) {
        const std::string_view line = trim(take_line(text));
        Record record(line);
        ++draft.where.line;
        if (record.type().empty() || record.type() == "#") continue;
        if (holds_second_record(line)) draft.warn("only the first record of this line is read; give each its own line");
        if (draft.where.line == header_line) continue;
        try {
            read_record(record, draft);
        } catch (const InputError& error) {
            draft.warn(fmt::format("skipped the \"{}\" record: {}", shortened(record.type()), error.what()));
        }
    }
    draft.where.line = 0;
    const Scene& scene = draft.scene;
    const bool empty = scene.objects.empty() && scene.sources.empty() && scene.probes.empty() && scene.notes.empty() &&
                       scene.initial.displacement.is_zero();
    if (header_line == 0 && empty) {
        const std::vector<std::string> warnings = std::move(draft).finish().warnings;
        throw InputError(fmt::format("{}: no Ripple Tank record could be read{}", source,
                                     warnings.empty() ? "" : fmt::format(" ({})", warnings.front())));
    }
    clear_walls_under_sources(draft);
    return std::move(draft).finish();
}

}  // namespace
}  // namespace falstad

bool is_falstad(std::string_view text) {
    if (falstad::is_link(text)) return true;
    // A title before the header may look like TOML.
    constexpr int title_lines = 3;
    for (int since_toml = 0; !text.empty() && since_toml <= title_lines;) {
        const std::string_view line = trim(falstad::take_line(text));
        if (line.starts_with('#')) continue;
        if (falstad::looks_like_record(line) && (since_toml == 0 || line.starts_with('$'))) return true;
        if (line.find(R"(""")") != std::string_view::npos || line.find("'''") != std::string_view::npos) return false;
        if (since_toml > 0 || line.find_first_of("=[") != std::string_view::npos) ++since_toml;
    }
    return false;
}

Imported import_falstad(std::string_view text, const std::string& source) {
    const Where whole{std::make_shared<const std::string>(source)};
    if (text.size() > falstad::largest_text) {
        whole.fail(fmt::format("a Ripple Tank scene is at most {} MiB", falstad::largest_text >> 20U));
    }
    std::string decoded;
    const bool link = falstad::is_link(text);
    try {
        if (link) decoded = falstad::scene_in_link(text);
    } catch (const InputError& error) {
        whole.fail(error.what());
    }
    Imported imported = falstad::import_text(link ? decoded : text, source);
    const std::filesystem::path name(source);
    const bool named = name.has_extension() && !falstad::is_link(source);
    imported.scene.title = named ? to_utf8(name.stem().string()) : "Ripple Tank scene";
    return imported;
}

}  // namespace wavetank
