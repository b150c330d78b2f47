#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "export/shot.hpp"
#include "render/pixels.hpp"
#include "scene/scene.hpp"
#include "solvers/backend.hpp"

// One function for each subcommand. Each throws an InputError or an Error.
namespace wavetank {

struct SceneOptions {
    std::string scene;
    std::vector<std::string> settings;  ///< KEY=VALUE
    BackendChoice solver;
};

struct WindowOptions : SceneOptions {
    PixelSize size{1280, 720};
    std::filesystem::path capture_folder;  ///< empty for the user's pictures
};

struct RunOptions : SceneOptions {
    std::optional<std::int64_t> steps;
    std::optional<double> time;
    std::optional<std::filesystem::path> field;
    std::optional<std::filesystem::path> intensity;
    std::optional<std::filesystem::path> probes;
    std::optional<std::filesystem::path> screens;
    double average_from = 0;
    std::optional<double> every;
    std::optional<std::filesystem::path> phasors;
    std::optional<std::filesystem::path> far_field;
    bool power = false;
    std::vector<double> frequencies;  ///< if none, the reference source's
    bool refine = false;

    [[nodiscard]] bool wants_steady_wave() const { return phasors || far_field || power; }
};

struct SpectrumOptions : SceneOptions {
    std::filesystem::path output;
    std::optional<Vec2> band;
    std::optional<int> points;
    double time = 0;
    bool refine = false;
};

struct ModesOptions : SceneOptions {
    int count = 10;
    double target = 0;  ///< in hertz
    bool outside = false;
    std::optional<std::filesystem::path> shapes;
    bool refine = false;
};

struct RenderOptions : SceneOptions {
    std::optional<ViewMode> view;
    std::optional<Value> height_range;  ///< its unit is that of the scene's wave
    Shot shot;
};

struct ImportOptions {
    /// How a picture's colours are read.
    enum class Convention { drawing, channels, alpha };

    std::string input;
    std::filesystem::path output;
    std::optional<Convention> convention;
    std::vector<std::string> settings;  ///< KEY=VALUE
};

void window_command(const WindowOptions& options);
void run_command(const RunOptions& options);
void spectrum_command(const SpectrumOptions& options);
void modes_command(const ModesOptions& options);
void render_command(const RenderOptions& options);
void import_command(const ImportOptions& options);
void scenes_command();
void bench_command(bool json, bool quick);
/// Of those scenes, or else of all the built-in ones.
void bench_rewind_command(std::vector<std::string> scenes, bool json, bool quick);
void check_command(bool json);
void info_command();

}  // namespace wavetank
