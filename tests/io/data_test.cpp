#include <gtest/gtest.h>

#include <array>

#include "io/helpers.hpp"
#include "io/sound.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

Samples signal_in(std::string_view text, const SignalOptions& options = {}) {
    const TempDir folder;
    return read_signal(folder.write("d.csv", text), options);
}

TEST(CsvSignal, IsTheSameHoweverItIsSaved) {
    for (const std::string_view text : {
             "time,p\n0,1.5\n0.5,-2\n1,0.25\n",
             "0,1.5\n0.5,-2\n1,0.25",
             "\xEF\xBB\xBFTime (s),P\r\n0,1.5\r\n0.5,-2\r\n1,0.25\r\n",
             "Zeit;Druck\n0;1,5\n0,5;-2\n1;0,25\n",
             "sep=;\nt;p\n0;1,5\n0,5;-2\n1;0,25\n",
             "Run 3, 12 May 2024\n\nrate,2\ntime,p\n\n0,1.5\n,\n0.5,-2\n1,0.25\n,,\n",
             "time\tp\n0\t1,5\n0,5\t\u22122\n1\t0,25\n",
             "\"time\",\"p\"\n\"0\",\"1,5\"\n\"0,5\",\"-2\"\n\"1\",\"0,25\"\n",
             "# time p\n  0.0e0   1.5\n  5.0e-1 -2\n  1.0e0   0.25\n",
             "time,p\nms,Pa\n1000,1.5\n1500,-2\n2000,0.25\n",
             "time_ms, p, note\n0, 1.5, \"a, \"\"b\"\"\nc\"\n500, -2,\n1000, +0.25, end\n",
             ",time,p\n0,0,1.5\n1,0.5,-2\n2,1,0.25\n",
             "p,time\n1.5,0\n-2,0.5\n0.25,1\n",
             "0,\t1.5\n0.5,\t-2\n1,\t0.25\n",
             "X,CH1,\nSecond,Volt,\n0,1.5,\n0.5,-2,\n1,0.25,\n",
             "time (ms) p (Pa)\n0 1.5\n500 -2\n1000 0.25\n",
             "time,1\n0,1.5\n0.5,-2\n1,0.25\n",
         }) {
        SCOPED_TRACE(text);
        Samples samples;
        EXPECT_NO_THROW(samples = signal_in(text));
        EXPECT_THAT(samples.values, ElementsAre(1.5, -2, 0.25));
        EXPECT_DOUBLE_EQ(samples.rate, 2);
        EXPECT_THAT(samples.times, IsEmpty());
    }
}

TEST(CsvSignal, ColumnsGoByNameOrNumber) {
    constexpr std::string_view text = "time,left,Right (Pa)\n0,1,2\n1,3,4\n3,5,6\n";
    for (const char* column : {"Right (Pa)", "right", "3"})
        EXPECT_THAT(signal_in(text, {column}).values, ElementsAre(2, 4, 6));
    EXPECT_THAT(signal_in(text).times, ElementsAre(0, 1, 3));
    EXPECT_THAT(message_of<InputError>([&] { signal_in(text, {"middle"}); }),
                AllOf(HasSubstr("middle"), HasSubstr("left")));
    EXPECT_THAT(message_of<InputError>([&] { signal_in(text, {"1"}); }), HasSubstr("is the time"));
}

TEST(CsvSignal, OneColumnHasNoRate) {
    for (const std::string_view text :
         {"0.5\n-1\n0.25\n", "Title\n\np\n0.5\n\n-1\n0.25\n", "p\n0,5\n-1\n0,25\n", "0,5;\n-1;\n0,25;\n",
          "Tank 1.5m\n0.5\n-1\n0.25\n", "2024-03-01\n0.5\n-1\n0.25\n"}) {
        EXPECT_THAT(signal_in(text, {.timed = false}).values, ElementsAre(0.5, -1, 0.25)) << text;
        EXPECT_THAT(message_of<InputError>([&] { signal_in(text); }), HasSubstr("needs a sample_rate"));
    }
}

TEST(CsvSignal, WhatIsAmbiguousOrBrokenIsRefusedAtItsLine) {
    const std::vector<std::array<std::string, 3>> cases{
        {"0,5\n1,25\n", "d.csv:1:", "decimal comma"},
        {"time,p\n0,0,1,5\n0,5,2,5\n", "d.csv:", "decimals with a point"},
        {"time,p\n0,1.5\n1,2,5\n2,3.5\n", "d.csv:", "decimals with a point"},
        {"time\tp\n0\t1,234\n1\t2,500\n", "d.csv:2:", "thousands"},
        {"time;p\n0;1,5\n1;1.234\n", "d.csv:3:", "one decimal mark"},
        {"time,p\n0,NaN\n1,2\n2,3\n", "d.csv:2:", "NaN"},
        {"0.5 V\n1\n2\n", "d.csv:1:", "no unit"},
        {"time,p\n0,oops\n1,2\n2,3\n", "d.csv:2:", "oops"},
        {"time,p\n0,\n1,2\n2,3\n", "d.csv:2:", "empty"},
        {"time,p\n0,1\n1,2\n2", "d.csv:4:", "empty"},
        {"time,p\n0,1\n1,2\nTotal,3\n", "d.csv:4:", "Total"},
        {"time,p\n0,1\n2,2\n1,3\n", "d.csv:4:", "must rise"},
        {"time,p\n0,1\n1,1e39\n", "d.csv:3:", "too large"},
        {"time (days),p\n0,1\n1,2\n", "d.csv:1:", "days"},
        {"time,p\nfortnights,Pa\n0,1\n1,2\n", "d.csv:2:", "fortnights"},
        {"1\n2\n#NAME?\n4\n", "d.csv:3:", "#NAME?"},
        {"time,a,b\n0,1,5\n1,,6\n2,,7\n3,,8\n", "d.csv:2:", "only some rows"},
        {"x,y\n0,1\n0.5,2\n", "d.csv:2:", "set column"},
        {"time,p\n0,1\n1,\"2\n2,3\n", "d.csv:3:", "never closed"},
        {"time,p\n", "d.csv:", "no rows"},
        {"PK\3\4", "d.csv:", "CSV"}};
    for (const auto& example : cases) {
        SCOPED_TRACE(example[0]);
        EXPECT_THAT(message_of<InputError>([&] { signal_in(example[0]); }),
                    AllOf(HasSubstr(example[1]), HasSubstr(example[2])));
    }
}

TEST(CsvSignal, ASettingIsNoHeading) {
    EXPECT_THAT(signal_in("Range,1,2\nt (s),A,B\n0,5,7\n1,6,8\n", {"2"}).values, ElementsAre(5, 6));
}

TEST(CsvSignal, TheKeysThatARefusalNamesSettleIt) {
    struct Doubt {
        std::string text;
        std::string line;
        std::string key;
        SignalOptions options;
    };
    const std::vector<Doubt> doubts{
        {"1 7\n2 5\n3 6\n", ":1:", "time_unit", {.time_unit = 0.25}},
        {"1.0 7\n2.0 5\n3.0 6\n", ":1:", "sample_rate", {.timed = false}},
        {"Rate: 4 Hz\ntime,p\n0,7\n1,5\n2,6\n", ":1:", "time_unit", {.time_unit = 0.25}},
        {"Horizontal units,ms\ntime,p\n0,7\n250,5\n500,6\n", ":1:", "time_unit", {.time_unit = 1e-3}},
        {"X,CH1,Start,Increment\nSequence,Volt,0,0.25\n0,7\n1,5\n2,6\n", ":3:", "sample_rate", {.timed = false}},
        {"x,y\n0,7\n0.25,5\n0.5,6\n", ":2:", "time_column", {.time_column = "x"}},
        {"age (ms),y\n0,7\n250,5\n500,6\n", ":2:", "time_column", {.time_column = "1"}},
        {"1,0,7\n2,0.25,5\n3,0.5,6\n", ":1:", "time_column", {.time_column = "2"}},
        {"0,7.0\n0,5.0\n0.1,6.0\n", ":1:", "sample_rate", {.column = "2", .timed = false}},
        {"Scale factor = 20\n0,7\n0.25,5\n0.5,6\n", ":1:", "skip_lines = 1", {.skip_lines = 1}},
        {"Time in milliseconds\n0 7\n250 5\n500 6\n", ":1:", "time_unit", {.time_unit = 1e-3}},
        {"time,p\n# unit: ms\n0,7\n250,5\n500,6\n", ":2:", "time_unit", {.time_unit = 1e-3}},
        {"Verst\u00e4rkung = 20\n0,7\n0.25,5\n0.5,6\n", ":1:", "skip_lines = 1", {.skip_lines = 1}},
        {"Source,CH1,,0,7\nUnits,ms,,250,5\n,,,500,6\n", ":2:", "time_unit", {.time_unit = 1e-3}},
        {"time,time_ms,p\n0,0,7\n0.25,250,5\n0.5,500,6\n", ":2:", "set column", {.column = "p"}},
        {"Takt,4,Hz\nt,p\n0,7\n1,5\n2,6\n", ":1:", "time_unit", {.time_unit = 0.25}},
        {"Gain,2\n0,7\n0.25,5\n0.5,6\n", ":1:", "skip_lines = 1", {.skip_lines = 1}},
        {"3,2\ntime,p\n0,7\n0.25,5\n0.5,6\n", ":2:", "skip_lines = 1", {.skip_lines = 1}}};
    for (const Doubt& doubt : doubts) {
        SCOPED_TRACE(doubt.text);
        EXPECT_THAT(message_of<InputError>([&] { signal_in(doubt.text); }),
                    AllOf(HasSubstr(doubt.line), HasSubstr(doubt.key)));
        Samples samples;
        EXPECT_NO_THROW(samples = signal_in(doubt.text, doubt.options));
        EXPECT_THAT(samples.values, ElementsAre(7, 5, 6));
        EXPECT_DOUBLE_EQ(samples.rate, doubt.options.timed ? 4 : 0);
    }
}

TEST(CsvSignal, ADefaultThatMayBeWrongIsNeverTakenInSilence) {
    for (const std::string text : {"Zeit in Millisekunden\nZeit;U\n0;7\n0,5;5\n1;6\n", "time,p\n0,7\n250,5\n500,6\n"}) {
        EXPECT_THAT(signal_in(text).warning, HasSubstr("time_unit")) << text;
        EXPECT_EQ(signal_in(text, {.time_unit = 1e-3}).warning, "");
    }
    constexpr std::string_view titled = "Gain test 3\n0.5\n-1\n";
    EXPECT_THAT(signal_in(titled, {.timed = false}).warning, AllOf(HasSubstr(":1:"), HasSubstr("skip_lines = 1")));
    EXPECT_EQ(signal_in(titled, {.skip_lines = 1, .timed = false}).warning, "");
    EXPECT_EQ(signal_in("A title\ntime (s),p\n0,7\n1,5\n2,6\n").warning, "");
    EXPECT_EQ(signal_in("time,p\n0,7\n0.5,5\n1,6\n").warning, "");
    std::string numbered = "time,sample,p\n";
    for (int n = 0; n < 9; ++n) numbered += "0." + std::to_string(n) + "," + std::to_string(n) + ",7\n";
    EXPECT_THAT(signal_in(numbered).warning, HasSubstr("set column"));
}

TEST(CsvSignal, AKnownRateExcusesNoDoubtfulLayout) {
    const std::vector<std::array<std::string, 2>> cases{
        {",0\n0,0.7\n1,0.5\n2,0.6\n", "skip_lines = 1"},
        {"Time,10:32\nleft,right\n0.7,1\n0.5,3\n0.6,2\n", "does not rise"},
        {"0.7,0.5,0.6,0.1,0.2\n", "transpose"},
        {"Sample values on dB scale.\n-3.5\n-6.1\n", "d.csv:1:"}};
    for (const auto& example : cases)
        EXPECT_THAT(message_of<InputError>([&] { signal_in(example[0], {.timed = false}); }), HasSubstr(example[1]));
}

TEST(Audio, CompressedFormatsGiveTheirToneOrSayThatTheyAreCut) {
    const TempDir folder;
    python(folder, R"(
import subprocess
(0.5 * np.sin(2 * np.pi * 441 / 44100 * np.arange(88200))).astype('<f4').tofile('tone')
subprocess.run('ffmpeg -v error -f f32le -ar 44100 -i tone a.mp3 a.flac a.ogg a.aiff -c:a pcm_mulaw a.wav '
               '-af aeval=(0.1+lt(t\\,0.2)*random(0))*val(0) -q:a 4 -write_xing 0 unstated.mp3'.split(), check=True))");
    for (const char* name : {"a.mp3", "a.flac", "a.ogg", "a.aiff", "a.wav"}) {
        SCOPED_TRACE(name);
        const Samples samples = read_signal(folder / name);
        EXPECT_EQ(samples.rate, 44'100);
        ASSERT_EQ(samples.values.size(), 88'200U);
        EXPECT_NEAR(samples.values[10'025], 0.5, 0.03);
        EXPECT_NEAR(samples.values[10'075], -0.5, 0.03);
        const std::string whole = bytes_of(folder / name);
        const auto cut = folder.write("cut", whole.substr(0, whole.size() - 300));
        EXPECT_THAT(message_of<InputError>([&] { read_signal(cut); }), HasSubstr("truncated"));
    }
    EXPECT_THAT(message_of<InputError>([&] { read_signal(folder / "unstated.mp3"); }), HasSubstr("its length"));
}

TEST(Wav, EveryEncodingGivesItsSamples) {
    const TempDir folder;
    python(folder, R"(
import struct, wave
from scipy.io import wavfile
x = np.array([[0, 0.5], [-1, 0.25], [0.75, -0.5]])
for name, data in dict(u8=(128 * x + 128).astype('u1'), i16=(2**15 * x).astype('i2'), i32=(2**31 * x).astype('i4'),
                       f32=x.astype('f4'), f64=x).items():
    wavfile.write(name, 8000, data)
frames = b''.join(int(v * 2**23).to_bytes(3, 'little', signed=True) for v in x.flat)
with wave.open('i24', 'wb') as out:
    out.setparams((2, 3, 8000, 0, 'NONE', ''))
    out.writeframes(frames)
form = struct.pack('<HHIIHHHHI', 0xFFFE, 2, 8000, 48000, 6, 24, 22, 24, 3) + bytes.fromhex('0100000000001000800000aa00389b71')
open('piped', 'wb').write(b'RIFF\xff\xff\xff\xffWAVELIST\3\0\0\0abc\0fmt \x28\0\0\0' + form + b'data\xff\xff\xff\xff' + frames)
wavfile.write('nan', 8000, np.array([0, np.nan], 'f4'))
)");
    for (const char* name : {"u8", "i16", "i24", "i32", "f32", "f64", "piped"}) {
        SCOPED_TRACE(name);
        EXPECT_EQ(read_signal(folder / name).rate, 8000);
        EXPECT_THAT(read_signal(folder / name).values, ElementsAre(0.25, -0.375, 0.125));
        EXPECT_THAT(read_signal(folder / name, {"2"}).values, ElementsAre(0.5, 0.25, -0.5));
    }
    EXPECT_THAT(message_of<InputError>([&] { read_signal(folder / "i16", {"3"}); }), HasSubstr("has 2"));
    EXPECT_THAT(message_of<InputError>([&] { read_signal(folder / "nan"); }), HasSubstr("sample 2"));
    const std::string whole = bytes_of(folder / "i16");
    for (std::size_t size = 4; size < whole.size(); ++size) {
        EXPECT_THAT(message_of<InputError>([&] { read_signal(folder.write("cut", whole.substr(0, size))); }),
                    HasSubstr("truncated"));
    }
}

}  // namespace
}  // namespace wavetank
