#include "fuzz/readers.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "io/audio.hpp"
#include "io/map.hpp"
#include "io/sound.hpp"
#include "io/text.hpp"
#include "io/traces.hpp"
#include "scene/import/falstad.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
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

std::filesystem::path file_of(std::string_view bytes, const char* name) {
    static const TempDir folder;
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
}

}  // namespace

void try_reader(std::string_view reader, std::string_view bytes) {
    if (reader == "scene") return require_usable(parse_scene(bytes));
    if (reader == "npy") return require_usable(read_map(file_of(bytes, "a.npy")));
    if (reader == "wav") return require_usable(decode_audio(bytes, "a.wav", bytes.size() % 3 == 0 ? "2" : ""));
    if (reader == "song") return require_usable(std::make_shared<const Song>(std::string(bytes), "a.wav"));
    if (reader == "depths") {
        Map map = read_map(file_of(bytes, "a.asc"), {.empty_is_no_data = bytes.size() % 2 == 0}, MapOf::depth);
        std::ranges::replace_if(
            map.values, [](float value) { return std::isnan(value); }, 0);
        return require_usable(map);
    }
    if (reader == "falstad") return require_usable(import_falstad(to_utf8(bytes), "a.txt").scene);
    if (reader == "traces") {
        Samples samples;
        read_traces(file_of(bytes, "a.csv"), "ring", 2, [&](double time, std::span<const float> values) {
            samples.times.push_back(time);
            samples.values.insert(samples.values.end(), values.begin(), values.end());
        });
        return require_usable(samples);
    }
    require(reader == "csv", "there is no such reader");
    const std::filesystem::path file = file_of(bytes, "a.csv");
    if (bytes.size() % 2 == 0) return require_usable(read_map(file));
    require_usable(read_signal(file, {.column = bytes.size() % 3 == 0 ? "b" : "", .timed = bytes.size() % 5 != 0}));
}

}  // namespace wavetank
