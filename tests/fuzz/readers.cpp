#include "fuzz/readers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <map>
#include <stdexcept>
#include <utility>

#include "io/audio.hpp"
#include "io/image_read.hpp"
#include "io/letter_outlines.hpp"
#include "io/map.hpp"
#include "io/sound.hpp"
#include "io/text.hpp"
#include "io/traces.hpp"
#include "scene/files.hpp"
#include "scene/import/falstad.hpp"
#include "scene/import/open.hpp"
#include "scene/schema/map_keys.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/toml.hpp"
#include "scene/toml/write.hpp"
#include "session/preferences.hpp"
#include "sim/music/song_reader.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error(what);
}

void require_finite(const std::vector<float>& values) {
    require(!values.empty() && std::ranges::all_of(values, [](float value) { return std::isfinite(value); }),
            "the values are missing or not finite");
}

void require_usable(const Array2D& array) {
    require_finite(array.values);
    require(array.values.size() == static_cast<std::size_t>(array.rows) * array.columns, "the shape is wrong");
}

void require_usable(const Samples& samples) {
    require_finite(samples.values);
    require(std::isfinite(samples.rate) && samples.rate >= 0 && std::ranges::is_sorted(samples.times),
            "the times are wrong");
}

void require_usable(const Scene& scene) {
    const std::string text = scene_text(scene);
    try {
        require(scene_text(parse_scene(text)) == text, "the scene does not read back the same");
    } catch (const InputError& error) {
        require(false, error.what());
    }
}

void require_usable(const std::shared_ptr<const Song>& song) {
    const double middle = song->duration() / 2;
    for (const double heard : {song->loudness({40, 200}, middle), song->beat(audible_band, 0, infinity)})
        require(heard >= 0 && heard <= 1, "what is heard is out of range");
    std::vector<float> sound(256);
    SongReader(song, {.skip = middle, .repeat = true}, 48'000).fill(0, sound);
    require_finite(sound);
}

void require_usable(const std::vector<std::vector<Vec2>>& outlines) {
    const auto is_finite = [](Vec2 point) { return std::isfinite(point.x + point.y); };
    for (const std::vector<Vec2>& rim : outlines)
        require(rim.size() > 2 && std::ranges::all_of(rim, is_finite), "an outline is no polygon");
}

std::filesystem::path file_of(std::string_view bytes, const char* name) {
    static const TempDir folder;
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
}

/// What comes before the first `mark`, which is then taken off `bytes` with it.
std::string take_until(char mark, std::string_view& bytes) {
    const std::string_view head = bytes.substr(0, bytes.find(mark));
    bytes.remove_prefix(std::min(head.size() + 1, bytes.size()));
    return std::string(head);
}

/// Hardly a changed PNG would get past its checksums. Other files stay as they are.
std::string with_checksums_mended(std::string_view bytes) {
    std::string file(bytes);
    for (std::size_t at = 8; file.starts_with("\x89PNG") && at + 12 <= file.size();) {
        std::size_t length = 0;
        for (const unsigned char byte : file.substr(at, 4)) length = length * 256 + byte;
        if (length > file.size() - at - 12) break;
        std::uint32_t sum = ~0U;
        for (const unsigned char byte : file.substr(at + 4, length + 4)) {
            sum ^= byte;
            for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) * 0xEDB8'8320U);
        }
        at += length + 8;
        for (const unsigned shift : {24U, 16U, 8U, 0U}) file[at++] = static_cast<char>(~sum >> shift);
    }
    return file;
}

void try_map(std::string_view bytes, const MapOptions& options, MapOf quantity) {
    Map map = read_map(file_of(with_checksums_mended(bytes), "a.asc"), options, quantity);
    const auto is_land = [&](float value) { return quantity == MapOf::depth && std::isnan(value); };
    std::ranges::replace_if(map.values, is_land, 0);
    require_usable(map);
}

void try_depths(std::string_view bytes) {
    try_map(bytes, {.empty_is_no_data = bytes.size() % 2 == 0}, MapOf::depth);
}

/// The first line is the table that names the map in a scene.
void try_map_with_options(std::string_view bytes) {
    const std::string table = to_utf8(take_until('\n', bytes));
    Distribution named;
    decode_map(parse_loose_value(table, {}), {.key = "depth", .unit = "m"}, named);
    try_map(bytes, named.map, named.file == "depth" ? MapOf::depth : MapOf::other);
}

void try_csv(std::string_view bytes) {
    const std::filesystem::path file = file_of(bytes, "a.csv");
    if (bytes.size() % 2 == 0) return require_usable(read_map(file));
    require_usable(read_signal(file, {.column = bytes.size() % 3 == 0 ? "b" : "", .timed = bytes.size() % 5 != 0}));
}

/// The first line is COLUMN|TIME COLUMN|, a letter for each line to skip, and a | with anything after it for ms.
void try_signal_with_options(std::string_view bytes) {
    const std::string line = take_until('\n', bytes);
    std::string_view words = line;
    SignalOptions options{.column = take_until('|', words), .time_column = take_until('|', words)};
    options.skip_lines = static_cast<int>(take_until('|', words).size());
    options.time_unit = words.empty() ? 0 : 1e-3;
    require_usable(read_signal(file_of(bytes, "a.csv"), options));
}

void try_traces(std::string_view bytes) {
    Samples samples;
    read_traces(file_of(bytes, "a.csv"), "ring", 2, [&](double time, std::span<const float> values) {
        samples.times.push_back(time);
        samples.values.insert(samples.values.end(), values.begin(), values.end());
    });
    require_usable(samples);
}

/// The first line is a built-in scene's name, and each other one is given to --set.
void try_overrides(std::string_view bytes) {
    const std::string name = take_until('\n', bytes);
    if (std::ranges::count(builtin_scene_names(), name) == 0) return;
    std::vector<std::string> overrides;
    while (!bytes.empty()) overrides.push_back(take_until('\n', bytes));
    Scene scene = load_scene(name, overrides);
    // A file's name may be any bytes, and saving gives it one that a scene can hold.
    rename_files(scene,
                 [](const std::filesystem::path& file) { return is_utf8(file.string()) ? file : "renamed.npy"; });
    require_usable(scene);
}

void try_picture(std::string_view bytes) {
    constexpr std::array conventions{Convention::drawing, Convention::alpha, Convention::channels};
    const std::string picture = with_checksums_mended(bytes);
    // A screenshot's scene is not opened, or the fuzzer would make up names of files to read.
    if (const auto text = text_in_png(picture, "wavetank scene", "a.png")) return require_usable(parse_scene(*text));
    require_usable(open_scene(file_of(picture, "a.png").string(), {}, conventions[bytes.size() % 3]).scene);
}

void try_lettering(std::string_view text, const Typeface& face) {
    lettering_warning(text, face);
    require_usable(letter_outlines(text, face, 0.01));
}

void try_preferences(std::string_view bytes) {
    const std::filesystem::path file = file_of(bytes, "settings.toml");
    const Preferences read = load_preferences(file);
    save_preferences(file, read);
    require(load_preferences(file) == read, "the settings do not read back the same");
}

}  // namespace

void try_reader(std::string_view reader, std::string_view bytes) {
    using Bytes = std::string_view;
    static const std::map<std::string_view, void (*)(Bytes)> readers{
        {"csv", try_csv},
        {"depths", try_depths},
        {"falstad", [](Bytes text) { require_usable(import_falstad(to_utf8(text), "a.txt").scene); }},
        {"font", [](Bytes font) { try_lettering("HO\nOH", Typeface(font, 0, false)); }},
        {"map", try_map_with_options},
        {"npy", [](Bytes array) { require_usable(read_map(file_of(array, "a.npy"))); }},
        {"picture", try_picture},
        {"scene", [](Bytes text) { require_usable(parse_scene(text)); }},
        {"set", try_overrides},
        {"settings", try_preferences},
        {"signal", try_signal_with_options},
        {"song", [](Bytes song) { require_usable(std::make_shared<const Song>(std::string(song), "a.wav")); }},
        {"text", [](Bytes text) { try_lettering(to_utf8(text), Typeface::built_in(false)); }},
        {"traces", try_traces},
        {"wav", [](Bytes sound) { require_usable(decode_audio(sound, "a.wav", sound.size() % 3 == 0 ? "2" : "")); }},
    };
    require(readers.contains(reader), "there is no such reader");
    readers.at(reader)(bytes);
}

}  // namespace wavetank
