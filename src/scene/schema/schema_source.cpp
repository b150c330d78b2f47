#include "io/audio.hpp"
#include "io/files.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

bool is_line(const Source& source) {
    return source.shape == SourceShape::line;
}

bool is_point(const Source& source) {
    return source.shape == SourceShape::point;
}

bool is_hull(const Source& source) {
    return source.is_hull();
}

bool is_row(const Source& source) {
    return source.is_row();
}

bool has_signal(const Source& source) {
    return source.has_signal();
}

bool is_text(const Source& source) {
    return source.shape == SourceShape::text;
}

bool is_picture(const Source& source) {
    return source.shape == SourceShape::picture;
}

bool is_phased_line(const Source& source) {
    return is_line(source) && source.has_carrier();
}

bool has_poles(const Source& source) {
    return source.is_multipole();
}

template <Signal... Kinds>
bool sends(const Source& source) {
    return has_signal(source) && ((source.signal == Kinds) || ...);
}

bool plays_table(const Source& source) {
    return sends<Signal::file>(source) && std::ranges::count(audio_extensions, lower_extension(source.file)) == 0;
}

template <Motion Kind>
bool travels(const Source& source) {
    return source.motion == Kind && !source.has_outline();
}

}  // namespace

// clang-format off
template <>
const Schema<Source>& schema() {
    static const Schema<Source> table{"source", {
        {&Source::name, {.key = "name", .label = "Name", .help = "Its name in keys."}},
        {&Source::shape, {.key = "shape", .label = "Shape", 
            .help = "A point sends rings, and a line plane waves. A hull presses the water down, and leaves a wake. "
                    "Text and pictures send from their outlines. A row is several points that share one signal.",
            .choices = {"point", "line", "hull", "text", "picture", "row"}}},
        {&Source::position, {.key = "position", .label = "Position", .unit = "m", .help = "Where it is at time 0.",
            .valid = any_number, .required = true, .used_by = "all but lines"},
            [](const Source& s) { return !is_line(s); }},
        {&Source::from, {.key = "from", .label = "From", .unit = "m", .help = "One end, at time 0.",
            .valid = any_number, .required = true, .used_by = "shape line"}, is_line},
        {&Source::to, {.key = "to", .label = "To", .unit = "m", .help = "The other end.",
            .valid = any_number, .required = true, .used_by = "shape line"}, is_line},
        {&Source::text, {.key = "text", .label = "Text", .help = "What it says. Several lines are centred.",
            .required = true, .used_by = "shape text"}, is_text},
        {&Source::font, {.key = "font", .label = "Font",
            .help = "A font family of this computer. The built-in one looks the same everywhere.",
            .used_by = "shape text"}, is_text},
        {&Source::bold, {.key = "bold", .label = "Bold", .help = "Takes the font's bold letters.",
            .used_by = "shape text"}, is_text},
        {&Source::height, {.key = "height", .label = "Height", .unit = "m", .help = "The height of a capital letter.",
            .valid = positive, .used_by = "shape text"}, is_text},
        {&Source::picture, {.key = "picture", .label = "Picture", .help = "A PNG or JPEG file, stretched over its size.",
            .required = true, .used_by = "shape picture"}, is_picture},
        {&Source::convention, {.key = "convention", .label = "Read as",
            .help = "In a drawing, what is dark is its shape. In alpha, what is opaque is.",
            .choices = {"drawing", "alpha"}, .used_by = "shape picture"}, is_picture},
        {&Source::stamp, {.key = "stamp", .label = "Stamp",
            .help = "Presses its shape into the surface at its start, and lets go, instead of sending a signal.",
            .used_by = "shape text, picture"}, [](const Source& s) { return s.has_outline(); }},
        {&Source::softness, {.key = "softness", .label = "Softness", .unit = "m",
            .help = "The σ by which the stamp's edges are blurred. It is never under a cell.",
            .valid = not_negative, .slider = {0, 0.3}, .used_by = "stamps"},
            [](const Source& s) { return s.is_stamp(); }},
        {&Source::size, {.key = "size", .label = "Size", .unit = "m",
            .help = "A hull's length and beam, or a picture's width and height.",
            .valid = positive, .slider = {0.1, 4}, .logarithmic = true, .used_by = "shape hull, picture"},
            [](const Source& s) { return is_hull(s) || is_picture(s); }},
        {&Source::draft, {.key = "draft", .label = "Draft", .unit = "m",
            .help = "How far it presses the water down at its middle, when it lies still.", .valid = any_amplitude,
            .slider = {0, 5}, .used_by = "shape hull", .is_height = true}, is_hull},
        {&Source::top_speed, {.key = "top_speed", .label = "Top speed", .unit = "m/s",
            .help = "How fast it sails to a new position. 0 takes the speed that makes the largest wake.",
            .valid = not_negative, .slider = {0, 5}, .zero_is_auto = true, .used_by = "shape hull"}, is_hull},
        {&Source::taper, {.key = "taper", .label = "Taper",
            .help = "The share of its length that fades out towards the ends, as a raised cosine. 1 makes a clean beam.",
            .valid = {0, 1}, .slider = {0, 1}, .used_by = "shape line"}, is_line},
        {&Source::profile, {.key = "profile", .label = "Profile",
            .help = "Its strength along the line: even, or exp(−p²) with p from −3 to 3, for a Gaussian beam.",
            .choices = {"flat", "gaussian"}, .used_by = "shape line"}, is_line},
        {&Source::steer, {.key = "steer", .label = "Steer", .unit = "°",
            .help = "Tilts the waves towards `to`, by a phase ramp along the line.",
            .valid = {-85, 85}, .slider = {-85, 85}, .used_by = "a line with signal sine, packet, chirp"},
            is_phased_line},
        {&Source::phase_ramp, {.key = "phase_ramp", .label = "Phase ramp", .unit = "°",
            .help = "The phase at `to` less that at `from`, as in a phased array. The waves tilt to the end that lags.",
            .valid = {-1e9, 1e9}, .slider = {-1800, 1800}, .used_by = "a line with signal sine, packet, chirp"},
            is_phased_line},
        {&Source::poles, {.key = "poles", .label = "Poles",
            .help = "Points of alternating sign round its position: 2 make a dipole, and 4 a quadrupole.",
            .valid = {1, 256}, .slider = {1, 12}, .used_by = "shape point"}, is_point},
        {&Source::radius, {.key = "radius", .label = "Radius", .unit = "m", .help = "From its position to each pole.",
            .valid = positive, .slider = {0.02, 2}, .logarithmic = true, .used_by = "2 or more poles"}, has_poles},
        {&Source::count, {.key = "count", .label = "Count", .help = "How many points there are, about its position.",
            .valid = {1, 64}, .slider = {1, 12}, .used_by = "shape row"}, is_row},
        {&Source::spacing, {.key = "spacing", .label = "Separation", .unit = "m",
            .help = "From each point to the next.",
            .valid = positive, .slider = {0.1, 5}, .logarithmic = true, .used_by = "shape row"}, is_row},
        {&Source::phase_step, {.key = "phase_step", .label = "Phase step", .unit = "°",
            .help = "How far each point is ahead of the one before. The waves tilt to the end that lags.",
            .valid = {-1e9, 1e9}, .slider = {-180, 180}, .used_by = "a row with signal sine, packet, chirp, triangle"},
            [](const Source& s) { return s.is_row() && (s.has_carrier() || s.is_steady()); }},
        {&Source::angle, {.key = "angle", .label = "Angle", .unit = "°",
            .help = "The direction of the first pole, which is positive; the others follow counter-clockwise. Or the "
                    "heading of a hull that starts at rest. Or how far text, a picture or a row is turned.",
            .valid = any_number, .slider = {-180, 180}, .used_by = "2 or more poles, shape hull, text, picture, row"},
            [](const Source& s) { return has_poles(s) || is_hull(s) || s.has_outline() || s.is_row(); }},
        {&Source::spin, {.key = "spin", .label = "Spin", .unit = "°/s",
            .help = "How fast the poles turn, counter-clockwise.",
            .valid = any_number, .slider = {-180, 180}, .used_by = "2 or more poles"}, has_poles},
        {&Source::imposed, {.key = "imposed", .label = "Solid paddle",
            .help = "Holds the water to the signal, like a paddle, instead of pushing on it. Waves then bounce off "
                    "it, except between bursts.",
            .used_by = "points and lines that neither move nor spin"},
            [](const Source& s) { return has_signal(s) && !s.has_outline() && !s.moves(); }},
        {&Source::signal, {.key = "signal", .label = "Signal", .help = "What it sends.",
            .choices = {"sine", "ricker", "packet", "chirp", "formula", "triangle", "pulse", "file", "hump"},
            .used_by = "all but hulls and stamps"}, has_signal},
        {&Source::frequency, {.key = "frequency", .label = "Frequency", .unit = "Hz",
            .help = "Cycles a second. For a formula, a pulse or a file it sets how fast it fades at a stop, "
                    "and in water the wave whose height the amplitude gives.",
            .valid = positive, .slider = {0.2, 10}, .logarithmic = true, .used_by = "all but hulls and stamps"},
            has_signal, [](Source& s) { s.wavelength = 0; }},
        {&Source::wavelength, {.key = "wavelength", .label = "Wavelength", .unit = "m",
            .help = "In place of the frequency: in the tank's own medium, or in water at the source's depth. 0 leaves "
                    "it to the frequency.",
            .valid = not_negative, .slider = {0.1, 5}, .logarithmic = true, .zero_is_auto = true,
            .used_by = "all but hulls and stamps"}, has_signal},
        {&Source::amplitude, {.key = "amplitude", .label = "Amplitude", .unit = "m",
            .help = "Multiplies the signal, or is the height of a stamp.",
            .valid = any_amplitude, .slider = {0, 3}, .used_by = "all but hulls", .is_height = true},
            [](const Source& s) { return !is_hull(s); }},
        {&Source::phase, {.key = "phase", .label = "Phase", .unit = "°", .help = "Added to the sine's angle.",
            .valid = any_number, .slider = {-180, 180}, .used_by = "signal sine, packet, chirp, triangle"},
            [](const Source& s) { return s.has_carrier() || s.is_steady(); }},
        {&Source::cycles, {.key = "cycles", .label = "Cycles", .help = "The length of the packet, in periods.",
            .valid = {0.5, 1e9}, .used_by = "signal packet"}, sends<Signal::packet>},
        {&Source::envelope, {.key = "envelope", .label = "Envelope",
            .help = "The packet's outline: a raised cosine, the broader half of a sine, or exp(−p²) with p from "
                    "−4 to 4.",
            .choices = {"hann", "sine", "gaussian"}, .used_by = "signal packet"}, sends<Signal::packet>},
        {&Source::end_frequency, {.key = "end_frequency", .label = "End frequency", .unit = "Hz",
            .help = "Where the sweep ends.", .valid = positive, .used_by = "signal chirp"}, sends<Signal::chirp>},
        {&Source::duration, {.key = "duration", .label = "Duration", .unit = "s",
            .help = "How long the sweep or the pulse lasts.", .valid = positive, .used_by = "signal chirp, pulse"},
            sends<Signal::chirp, Signal::pulse>},
        {&Source::formula, {.key = "formula", .label = "Formula", .help = "The signal, in t: the time since its start.",
            .required = true, .used_by = "signal formula"}, sends<Signal::formula>},
        {&Source::file, {.key = "file", .label = "File",
            .help = "A WAV, MP3, FLAC, Ogg, AIFF or CSV file, relative to the scene's.",
            .required = true, .used_by = "signal file"}, sends<Signal::file>},
        {&Source::column, {.key = "column", .label = "Column",
            .help = "A CSV column's heading or number, or a sound channel's number, from 1.",
            .used_by = "signal file"}, sends<Signal::file>},
        {&Source::time_column, {.key = "time_column", .label = "Time column",
            .help = "The heading or number of a CSV's column of times, if it is not headed time.",
            .used_by = "CSV files"}, plays_table},
        {&Source::time_unit, {.key = "time_unit", .label = "Time unit", .unit = "s",
            .help = "How long 1 is in that column. 0 takes the unit in its heading.",
            .valid = not_negative, .zero_is_auto = true, .used_by = "CSV files"}, plays_table},
        {&Source::skip_lines, {.key = "skip_lines", .label = "Skip lines",
            .help = "How many lines at the top of a CSV are passed over unread.",
            .valid = {0, 1e6}, .used_by = "CSV files"}, plays_table},
        {&Source::sample_rate, {.key = "sample_rate", .label = "Sample rate", .unit = "Hz",
            .help = "Samples a second, for a CSV file without times. 0 takes the file's own.",
            .valid = not_negative, .used_by = "signal file"}, sends<Signal::file>},
        {&Source::playback, {.key = "playback", .label = "Playback", .unit = "×",
            .help = "Plays the file this many times faster, and so higher.",
            .valid = positive, .slider = {0.001, 10}, .logarithmic = true, .used_by = "signal file"},
            sends<Signal::file>},
        {&Source::start, {.key = "start", .label = "Start", .unit = "s", .help = "It is silent before this time.",
            .valid = not_negative}},
        {&Source::stop, {.key = "stop", .label = "Stop", .unit = "s",
            .help = "It is silent from this time, after fading for two periods.", .valid = {0, infinity}}},
        {&Source::repeat, {.key = "repeat", .label = "Repeat", .unit = "s",
            .help = "The signal starts again at this interval. 0 sends it once.", .valid = not_negative,
            .used_by = "signal ricker, packet, chirp, formula, pulse, file, hump; stamps"},
            [](const Source& s) { return !is_hull(s) && !s.is_steady(); }},
        {&Source::shots, {.key = "shots", .label = "Shots",
            .help = "When a change gives it a new value above 0, the source sends one more burst, as Fire does.",
            .valid = {0, 2147483647}, .used_by = "signals that end, and a formula that repeats"},
            [](const Source& s) { return s.sends_bursts(); }},
        {&Source::follow, {.key = "follow", .label = "Follow music",
            .help = "Its amplitude follows the music's loudness, or it sends a burst at each beat. A stamp is pressed "
                    "at each beat.",
            .choices = {"none", "loudness", "beats"}, .used_by = "all but hulls"},
            [](const Source& s) { return !s.is_hull(); }},
        {&Source::band, {.key = "band", .label = "Band", .unit = "Hz",
            .help = "The lowest and the highest pitch that it listens to.", .valid = {0, 1e6}, .slider = {20, 20000},
            .logarithmic = true, .used_by = "follow loudness, beats", .of_music = true},
            [](const Source& s) { return !s.is_hull() && s.follow != Follow::none; }},
        {&Source::motion, {.key = "motion", .label = "Motion",
            .help = "In a straight line, back and forth at a steady speed, or round a circle.",
            .choices = {"straight", "shuttle", "orbit"}, .used_by = "all but text and pictures"},
            [](const Source& s) { return !s.has_outline(); }},
        {&Source::velocity, {.key = "velocity", .label = "Velocity", .unit = "m/s",
            .help = "It falls silent on leaving the tank, unless the edge is periodic.", .valid = any_number,
            .used_by = "motion straight"}, travels<Motion::straight>},
        {&Source::travel, {.key = "travel", .label = "Travel", .unit = "m",
            .help = "From where it starts to where it turns back.", .valid = any_number, .required = true,
            .used_by = "motion shuttle"}, travels<Motion::shuttle>},
        {&Source::center, {.key = "center", .label = "Centre", .unit = "m", .help = "The point that it turns about.",
            .valid = any_number, .required = true, .used_by = "motion orbit"}, travels<Motion::orbit>},
        {&Source::period, {.key = "period", .label = "Period", .unit = "s", .help = "The time of one round trip.",
            .valid = positive, .used_by = "motion shuttle, orbit"},
            [](const Source& s) { return s.motion != Motion::straight && !s.has_outline(); }},
        {&Source::pause, {.key = "pause", .label = "Pause", .unit = "s",
            .help = "How long it waits at each end, which is part of the period.", .valid = not_negative,
            .slider = {0, 10}, .used_by = "motion shuttle"}, travels<Motion::shuttle>},
        {&Source::clockwise, {.key = "clockwise", .label = "Clockwise", .help = "Turns the other way.",
            .used_by = "motion orbit"}, travels<Motion::orbit>},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
