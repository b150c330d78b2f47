#pragma once

#include <array>
#include <span>
#include <string_view>

#include "export/shot.hpp"
#include "scene/schema/param.hpp"

namespace wavetank {

struct Aspect {
    std::string_view name;
    std::string_view use;
    int across;
    int up;
};

inline constexpr auto usual_aspects = std::to_array<Aspect>(
    {{"16:9", "Wide, for screens", 16, 9}, {"9:16", "Upright, for phones", 9, 16}, {"1:1", "Square", 1, 1}});

/// What the export dialog's rows hold.
struct ExportForm {
    enum class Format { mp4, webm, mov, gif, frames, picture, height_maps, height_map };

    Format format = Format::mp4;
    int width = 1920;
    int height = 1080;
    double time = 0;
    double duration = Shot::usual_duration;
    double fps = 60;
    int supersampling = 2;
    bool loop = false;
    bool transparent = false;
    bool overlays = false;

    bool operator==(const ExportForm&) const = default;

    [[nodiscard]] bool still() const { return format == Format::picture || format == Format::height_map; }
    [[nodiscard]] bool heights() const { return format == Format::height_maps || format == Format::height_map; }
    [[nodiscard]] bool numbered() const { return format == Format::frames || format == Format::height_maps; }
    [[nodiscard]] std::string_view extension() const;
    /// Its place in usual_aspects, or their number if it has another shape.
    [[nodiscard]] std::size_t aspect() const;
    /// Keeps the shorter side.
    void reshape(const Aspect& aspect);
    /// Leaves out what the format has no row for. Numbered frames get a new folder that is named after `file`.
    [[nodiscard]] Shot shot(const std::filesystem::path& file) const;
};

const Schema<ExportForm>& export_schema();

struct ExportPreset {
    std::string_view key;
    std::string_view label;
    std::string_view summary;
    ExportForm form;  ///< its time is ignored
};

std::span<const ExportPreset> export_presets();

}  // namespace wavetank
