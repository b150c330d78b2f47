#include "scene/schema/schema.hpp"

namespace wavetank {

// clang-format off
template <>
const Schema<Music>& schema() {
    static const Schema<Music> table{"music", {
        {&Music::file, {.key = "file", .label = "Song",
            .help = "A WAV, MP3, FLAC, Ogg or AIFF file, relative to the scene's. It plays on the video's clock."}},
        {&Music::formula, {.key = "formula", .label = "Formula",
            .help = "Without a file: the sound itself, from −1 to 1, in t: the seconds since its start.",
            .used_by = "music without a file", .of_music = true}, [](const Music& m) { return m.file.empty(); }},
        {&Music::duration, {.key = "duration", .label = "Duration", .unit = "s", .help = "How long the formula plays.",
            .valid = {0.1, 600}, .slider = {1, 60}, .used_by = "music without a file", .of_music = true},
            [](const Music& m) { return m.file.empty(); }},
        {&Music::skip, {.key = "skip", .label = "Start at", .unit = "s",
            .help = "How far into the song the scene starts.", .valid = {0, 1e5}, .slider = {0, 240},
            .of_music = true}},
        {&Music::repeat, {.key = "repeat", .label = "Repeat", .help = "At its end the song starts again."}},
    }};
    return table;
}
// clang-format on

}  // namespace wavetank
