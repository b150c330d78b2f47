#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <ranges>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "io/frame_rate.hpp"
#include "io/numbered_files.hpp"
#include "io/text.hpp"
#include "io/video.hpp"
#include "modes/modes.hpp"
#include "render/quality.hpp"
#include "response/transmission.hpp"
#include "scene/schema/schema.hpp"
#include "scene/spelling.hpp"
#include "scene/toml/load.hpp"
#include "wavetank/version.hpp"

namespace wavetank {
namespace {

using TakeText = std::function<void(const std::string&)>;

CLI::Option* option(CLI::App& app, const std::string& name, const std::string& type, const char* help,
                    const TakeText& take) {
    return app.add_option_function<std::string>(name, take, help)->type_name(type)->take_last();
}

Value typed_value(const std::string& text) {
    const auto number = parse_number(text);
    return number ? Value::of(*number) : Value::of(text);
}

/// Options are checked as a scene's settings are, and get the same messages.
template <class Number>
Number number_of(std::string_view name, const std::string& text, Range range, std::string_view unit = {}) {
    Number number{};
    decode(typed_value(text), {.key = name, .unit = unit, .valid = range}, number);
    return number;
}

std::int64_t steps_of(const std::string& text) {
    const auto steps = number_of<double>("--steps", text, {0, 1e15});
    if (steps != std::round(steps)) throw InputError(fmt::format("--steps must be a whole number, not {}", text));
    return static_cast<std::int64_t>(steps);
}

double frame_rate_of(const std::string& text) {
    constexpr std::string_view television = "/1001";
    const auto above =
        text.ends_with(television) ? parse_number(text.substr(0, text.size() - television.size())) : std::nullopt;
    const auto rate =
        exact_frame_rate(number_of<double>("--fps", above ? fmt::format("{}", *above / 1001) : text, {1, 1000}));
    if (!rate) throw InputError(fmt::format("--fps must be a whole number, or 23.976, 29.97 or 59.94, not {}", text));
    return *rate;
}

PixelSize size_of(std::string_view name, const std::string& text, int least) {
    constexpr int most = 16384;
    const std::size_t cross = lower(text).find('x');
    if (cross == std::string::npos) {
        throw InputError(fmt::format("{} must be WIDTHxHEIGHT, such as 1280x720, not \"{}\"", name, text));
    }
    const std::string side = fmt::format("each side of {}", name);
    const Range range{static_cast<double>(least), most};
    return {number_of<int>(side, text.substr(0, cross), range), number_of<int>(side, text.substr(cross + 1), range)};
}

std::vector<double> frequencies_of(std::string_view name, const std::string& text, char separator) {
    std::vector<double> frequencies;
    for (const auto part : std::views::split(text, separator))
        frequencies.push_back(number_of<double>(name, std::string(part.begin(), part.end()), positive, "Hz"));
    return frequencies;
}

Vec2 band_of(const std::string& text) {
    if (std::ranges::count(text, ':') != 1)
        throw InputError(
            fmt::format("--band must be LOW:HIGH, such as 0.5:2 or 400THz:700THz, not \"{}\"", shortened(text)));
    const std::vector<double> ends = frequencies_of("each end of --band", text, ':');
    return {ends.at(0), ends.at(1)};
}

void add_refine_option(CLI::App& app, bool& refine) {
    app.add_flag("--refine", refine, "Repeat it on a grid twice as fine, and report the change");
}

void add_set_option(CLI::App& app, std::vector<std::string>& settings) {
    option(app, "--set", "KEY=VALUE", "Change a setting, as in tank.resolution=512. Repeatable",
           [](const std::string&) {})
        ->each([&](const std::string& text) { settings.push_back(text); });
}

void add_scene_options(CLI::App& app, SceneOptions& options, bool required) {
    app.add_option("SCENE", options.scene, "A scene file, or the name of a built-in scene")
        ->type_name("")
        ->required(required);
    add_set_option(app, options.settings);
    option(app, "--backend", "auto|gl|cpu", "The solver. auto: the faster for the grid, by measurement",
           [&](const std::string& text) {
               const ParamInfo info{.key = "--backend", .choices = {"auto", "gl", "cpu"}};
               options.solver.backend = static_cast<Backend>(decode_choice(Value::of(text), info));
           });
    option(app, "--threads", "N", "Threads for the cpu solver (default: every core)", [&](const std::string& text) {
        options.solver.threads = number_of<int>("--threads", text, {1, 1024});
    });
}

void add_window_options(CLI::App& app, WindowOptions& options) {
    add_scene_options(app, options, false);
    option(app, "--window", "WxH", "The window's size (default: 1280x720)",
           [&](const std::string& text) { options.size = size_of("--window", text, 16); });
    option(app, "--capture-dir", "DIR", "Where screenshots and recordings go (default: wavetank among your pictures)",
           [&](const std::string& text) { options.capture_folder = text; });
}

void add_run_options(CLI::App& app, RunOptions& options) {
    add_scene_options(app, options, true);
    option(app, "--steps", "N", "Take this many steps",
           [&](const std::string& text) { options.steps = steps_of(text); });
    option(app, "--time", "T", "Take the fewest steps that reach this time, as in 2.5 or 40fs",
           [&](const std::string& text) { options.time = number_of<double>("--time", text, not_negative, "s"); })
        ->excludes("--steps");
    option(app, "--field", "F.npy", "Write the displacement at the end",
           [&](const std::string& text) { options.field = text; });
    option(app, "--every", "T", "Write it every T seconds instead, to a numbered --field such as 'f/%04d.npy'",
           [&](const std::string& text) { options.every = number_of<double>("--every", text, positive, "s"); });
    option(app, "--intensity", "F.npy", "Write the mean of its square",
           [&](const std::string& text) { options.intensity = text; });
    option(app, "--average-from", "T", "Start the means of --intensity and --screens at this time (default: 0)",
           [&](const std::string& text) {
               options.average_from = number_of<double>("--average-from", text, not_negative, "s");
           });
    option(app, "--probes", "F.csv", "Write the probes' values at every step, as .csv, .npy or .wav",
           [&](const std::string& text) { options.probes = text; });
    option(app, "--screens", "F.csv", "Write the screens' profiles at the end, as .csv or .npy",
           [&](const std::string& text) { options.screens = text; });
    option(app, "--phasors", "P.npy", "Write the steady wave's amplitude and phase, as complex numbers",
           [&](const std::string& text) { options.phasors = text; });
    option(app, "--far-field", "F.csv", "Write the steady wave far away in each direction, as .csv or .npy",
           [&](const std::string& text) { options.far_field = text; });
    app.add_flag("--power", options.power, "Print the steady wave's net power through each screen");
    option(app, "--frequencies", "F1,F2", "The frequencies of those three (default: the reference source's)",
           [&](const std::string& text) {
               if (text.empty()) throw InputError("--frequencies needs at least one, as in 1.5,2 or 440Hz");
               options.frequencies = frequencies_of("each of --frequencies", text, ',');
           });
    add_refine_option(app, options.refine);
}

void add_spectrum_options(CLI::App& app, SpectrumOptions& options) {
    add_scene_options(app, options, true);
    option(app, "-o,--output", "T.csv", "The table to write, as .csv or .npy", [&](const std::string& text) {
        options.output = text;
    })->required();
    option(app, "--band", "F1:F2", "As in 0.5:2 or 400THz:700THz (default: round the reference source's frequency)",
           [&](const std::string& text) { options.band = band_of(text); });
    option(app, "--points", "N", "How many frequencies (default: 201)", [&](const std::string& text) {
        options.points = number_of<int>("--points", text, {2, most_spectrum_points});
    });
    option(app, "--time", "T", "Stop at this time (default: when the pulse has died away)",
           [&](const std::string& text) { options.time = number_of<double>("--time", text, positive, "s"); });
    add_refine_option(app, options.refine);
}

void add_modes_options(CLI::App& app, ModesOptions& options) {
    add_scene_options(app, options, true);
    app.get_option("--backend")
        ->description("Makes no difference: modes are found on the processor, and hold for both");
    option(app, "--count", "N", "How many modes (default: 10)", [&](const std::string& text) {
        options.count = number_of<int>("--count", text, {1, most_modes});
    });
    option(app, "--near", "F", "Those nearest to this frequency, as in 2.5 or 440Hz (default: the lowest)",
           [&](const std::string& text) { options.target = number_of<double>("--near", text, not_negative, "Hz"); });
    option(app, "--shapes", "S.npy", "Write their shapes", [&](const std::string& text) { options.shapes = text; });
    app.add_flag("--outside", options.outside, "Also list the modes of what lies round a closed shape");
    add_refine_option(app, options.refine);
}

void add_render_options(CLI::App& app, RenderOptions& options) {
    add_scene_options(app, options, true);
    Shot& shot = options.shot;
    option(app, "-o,--output", "FILE", ".png, .mp4, .webm, .mov, .gif, or numbered frames such as frames/%05d.png",
           [&shot](const std::string& text) { shot.output = text; })
        ->required();
    const ParamInfo views{.key = "--view", .choices = schema<View>().find("mode")->info.choices};
    option(app, "--view", fmt::format("{}", fmt::join(views.choices, "|")), "The view (default: the scene's)",
           [&options, views](const std::string& text) {
               options.view = static_cast<ViewMode>(decode_choice(Value::of(text), views));
           });
    option(app, "--size", "WxH", "In pixels (default: 1280x720)",
           [&shot](const std::string& text) { shot.size = size_of("--size", text, 1); });
    option(app, "--time", "T", "The time of the picture (default: view.poster_time) or of a video's start (default: 0)",
           [&shot](const std::string& text) { shot.time = number_of<double>("--time", text, not_negative, "s"); });
    option(app, "--duration", "S", "Seconds of video (default: 10, or a take's or a song's length)",
           [&shot](const std::string& text) {
               shot.duration = number_of<double>("--duration", text, {positive.low, 1e6}, "s");
           });
    option(app, "--fps", "N", "Frames a second, such as 25 or 29.97 (default: 60)",
           [&shot](const std::string& text) { shot.fps = frame_rate_of(text); });
    app.add_flag("--overlays", shot.overlays, "Add the colour bar, the scale bar and markers");
    option(app, "--supersample", "N", "Samples along each side of a pixel, from 1 to 4 (default: 2)",
           [&shot](const std::string& text) {
               shot.supersampling = number_of<int>("--supersample", text, {1, Quality::most_supersampling});
           });
    app.add_flag("--transparent", shot.transparent, "Leave out the background, in PNG, MOV, WebM or GIF");
    app.add_flag("--loop", shot.loop, "Make the last frame lead seamlessly into the first");
    app.add_flag("--heights", shot.heights, "Write 16-bit height maps, by default with a pixel for each cell")
        ->excludes("--view", "--overlays", "--supersample", "--transparent");
    option(app, "--height-range", "M", "The displacement that is white in them (default: above the highest wave)",
           [&options](const std::string& text) { options.height_range = typed_value(text); })
        ->needs("--heights");
}

void add_import_options(CLI::App& app, ImportOptions& options) {
    app.add_option("INPUT", options.input, "A Falstad ripple tank's text or link, a picture, or a screenshot")
        ->type_name("")
        ->required();
    option(app, "-o,--output", "SCENE.toml", "The scene file to write", [&](const std::string& text) {
        options.output = text;
    })->required();
    option(app, "--convention", "drawing|channels|alpha", "How a picture's colours are read",
           [&](const std::string& text) {
               const ParamInfo info{.key = "--convention", .choices = {"drawing", "channels", "alpha"}};
               options.convention = static_cast<ImportOptions::Convention>(decode_choice(Value::of(text), info));
           });
    add_set_option(app, options.settings);
}

void refuse_idle_options(const CLI::App& run, const RunOptions& options) {
    if (!options.frequencies.empty() && !options.wants_steady_wave())
        throw InputError("--frequencies requires --phasors, --far-field or --power; see `wavetank run --help`");
    if (run.count("--average-from") == 0 || run.count("--intensity") + run.count("--screens") > 0) return;
    throw InputError("--average-from requires --intensity or --screens; see `wavetank run --help`");
}

void warn_of_idle_video_options(const CLI::App& render, const std::filesystem::path& output) {
    if (render.count("--duration") + render.count("--fps") == 0) return;
    if (lower_extension(output) != ".png" || is_frame_pattern(output)) return;
    print_warning(
        output.string() +
        " is one picture, so --duration and --fps have no effect; for a video, write a .mp4 or frames/%05d.png");
}

/// A first word that is no scene, with more words after it, was meant as a command.
void refuse_mistyped_command(const CLI::App& app, const std::string& word) {
    std::error_code ignored;
    if (app.remaining().empty() || word.find_first_of("./") != std::string::npos || word.starts_with('-')) return;
    if (std::filesystem::exists(word, ignored) || std::ranges::count(builtin_scene_names(), lower(word)) > 0) return;
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    throw InputError(
        fmt::format(R"(unknown command "{}"{} See `wavetank --help`)", shortened(word), hint_for(word, names, ".")));
}

[[noreturn]] void refuse_call(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands()[0];
    const std::string help = fmt::format("`wavetank {}--help`", &command == &app ? "" : command.get_name() + " ");
    const std::vector<std::string> extras = app.remaining(true);
    const auto stray = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
    if (stray == extras.end()) throw InputError(fmt::format("{}; see {}", error.what(), help));
    if (!stray->starts_with('-')) {
        throw InputError(
            fmt::format("\"{}\" is one word too many; put quotes round a name or a value with spaces, or "
                        "see {}",
                        shortened(*stray), help));
    }
    std::vector<std::string_view> names;
    for (const CLI::Option* known : command.get_options()) {
        names.insert(names.end(), known->get_lnames().begin(), known->get_lnames().end());
    }
    const std::string word = stray->substr(0, stray->find('='));
    const std::string bare = lower(word.substr(std::min(word.find_first_not_of('-'), word.size())));
    const std::string_view meant = nearest_name(bare, names);
    throw InputError(fmt::format("unknown option {}{} See {}", shortened(word),
                                 meant.empty() ? "." : fmt::format("; did you mean --{}?", meant), help));
}

}  // namespace

void run_command_line(int argc, const char* const* argv) {
    CLI::App app("A ripple tank. Without a subcommand, it opens the window.", "wavetank");
    app.get_formatter()->column_width(28);
    app.set_version_flag("--version", fmt::format("wavetank {}", version));
    app.require_subcommand(0, 1);
    WindowOptions window;
    window.scene = opening_scene;
    RunOptions run;
    SpectrumOptions spectrum;
    ModesOptions modes;
    RenderOptions render;
    ImportOptions imported;
    bool json = false;
    bool quick = false;
    add_window_options(app, window);
    add_run_options(*app.add_subcommand("run", "Simulate without a window, and print a summary as JSON"), run);
    add_spectrum_options(
        *app.add_subcommand("spectrum", "Measure the transmission through each screen, from one pulse"), spectrum);
    add_modes_options(*app.add_subcommand("modes", "Find the modes or resonances of a scene, and print them as JSON"),
                      modes);
    add_render_options(*app.add_subcommand("render", "Make a picture or a video without a window"), render);
    add_import_options(*app.add_subcommand("import", "Make a scene file from another program's scene or a picture"),
                       imported);
    app.add_subcommand("scenes", "List the built-in scenes");
    CLI::App* bench = app.add_subcommand("bench", "Measure the speed of this machine, beside simpler methods");
    bench->add_flag("--json", json, "Print JSON");
    bench->add_flag("--quick", quick, "Use small grids and few rounds, to check that it works");
    bool rewinds = false;
    std::vector<std::string> rewound;
    CLI::Option* rewind =
        bench->add_flag("--rewind", rewinds, "Measure going back in time instead, in the scenes given or in all");
    bench->add_option("SCENE", rewound, "A scene file or a built-in scene, for --rewind")->needs(rewind);
    app.add_subcommand("check", "Test this machine's OpenGL device, and print a report to paste into a bug report")
        ->add_flag("--json", json, "Print JSON");
    app.add_subcommand("info", "Show the version, the OpenGL device, the SIMD target and ffmpeg");

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty()) refuse_mistyped_command(app, argv[1]);
        refuse_call(app, error);
    }
    if (app.get_subcommands().empty()) {
        if (window.scene == "help" && !std::filesystem::exists(window.scene)) return fmt::print("{}", app.help());
        return window_command(window);
    }
    const std::string command = app.get_subcommands()[0]->get_name();
    if (command != argv[1]) throw InputError(fmt::format("{0} must come first, as in `wavetank {0} …`", command));
    if (command == "render") warn_of_idle_video_options(*app.get_subcommands()[0], render.shot.output);
    if (command == "run") refuse_idle_options(*app.get_subcommands()[0], run);
    if (command == "import") return import_command(imported);
    if (command == "spectrum") return spectrum_command(spectrum);
    if (command == "modes") return modes_command(modes);
    if (command == "scenes") return scenes_command();
    if (command == "info") return info_command();
    if (command == "check") return check_command(json);
    if (rewinds) return bench_rewind_command(std::move(rewound), json, quick);
    if (command == "bench") return bench_command(json, quick);
    return command == "run" ? run_command(run) : render_command(render);
}

}  // namespace wavetank
