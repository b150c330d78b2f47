#include <gtest/gtest.h>

#include <array>

#include "io/array.hpp"
#include "io/helpers.hpp"
#include "io/sound.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

Samples signal_in(std::string_view text, const std::string& column = {}) {
    const TempDir folder;
    return read_signal(folder.write("d.csv", text), column);
}

Array2D grid_in(std::string_view text) {
    const TempDir folder;
    return read_array(folder.write("d.csv", text));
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
        EXPECT_THAT(signal_in(text, column).values, ElementsAre(2, 4, 6));
    EXPECT_THAT(signal_in(text).times, ElementsAre(0, 1, 3));
    EXPECT_THAT(message_of<InputError>([&] { signal_in(text, "middle"); }),
                AllOf(HasSubstr("middle"), HasSubstr("left")));
    EXPECT_THAT(message_of<InputError>([&] { signal_in(text, "1"); }), HasSubstr("is the time"));
}

TEST(CsvSignal, OneColumnHasNoRate) {
    for (const std::string_view text :
         {"0.5\n-1\n0.25\n", "Title\n\np\n0.5\n\n-1\n0.25\n", "p\n0,5\n-1\n0,25\n", "0,5;\n-1;\n0,25;\n",
          "Tank 1.5m\n0.5\n-1\n0.25\n", "2024-03-01\n0.5\n-1\n0.25\n"}) {
        EXPECT_THAT(signal_in(text).values, ElementsAre(0.5, -1, 0.25)) << text;
        EXPECT_EQ(signal_in(text).rate, 0);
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
        {"x,y\n0,1\n1,2\n", "d.csv:1:", "which column"},
        {"time,p\n0,1\n1,\"2\n2,3\n", "d.csv:3:", "never closed"},
        {"time,p\n", "d.csv:", "no rows"},
        {"ID3\4", "d.csv:", "MP3"},
        {"PK\3\4", "d.csv:", "workbook"}};
    for (const auto& example : cases) {
        SCOPED_TRACE(example[0]);
        EXPECT_THAT(message_of<InputError>([&] { signal_in(example[0]); }),
                    AllOf(HasSubstr(example[1]), HasSubstr(example[2])));
    }
}

TEST(CsvGrid, IsTheSameHoweverItIsSaved) {
    for (const std::string_view text :
         {"1,1.5,2\n3,4,0.25\n", "1;1,5;2\r\n\r\n3;4;0,25\r\n;;\r\n", "Harbour, 2024\n1,1.5,2,\n3,4,0.25,\n",
          "Depth in 2024;;\n1;1,5;2\n3;4;0,25", "a,b,c\n1,1.5,2\n3,4,0.25\n", ",,,\n,1,1.5,2\n,3,4,0.25\n",
          "1.0e+00 1.5e+00 2.0e+00\n3.0e+00 4.0e+00 2.5e-01\n"}) {
        SCOPED_TRACE(text);
        const Array2D grid = grid_in(text);
        EXPECT_EQ(grid.columns, 3);
        EXPECT_THAT(grid.values, ElementsAre(1, 1.5, 2, 3, 4, 0.25));
    }
    EXPECT_THAT(grid_in("1,2\n3,4\n").values, ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(grid_in("0,1,2\n3,4,5\n").rows, 2);
}

TEST(CsvGrid, LabelsAndRaggedRowsAreRefused) {
    std::string tall;
    for (int n = 0; n < 16'385; ++n) tall += "1\n";
    const std::vector<std::array<std::string, 2>> cases{
        {"1,2,3\n4,5\n6,7,8\n", "d.csv:2: column 3 is empty"}, {"1,2\n3,4,5\n6,7,8\n", "d.csv:1: column 3 is empty"},
        {"0,1,2\n1.0,1.5,2.0\n", "number the columns"},        {",0,1\n0,1.5,2.5\n1,1.5,2.5\n", "d.csv:1:"},
        {",a,b\n0,1.5,2.5\n1,1.5,2.5\n", "number the rows"},   {"row,a,b\n1,7.5,7.5\n2,7.5,7.5\n", "number the rows"},
        {"0,1,2\n1e-05,1.5,2.0\n", "number the columns"},      {"1;1\n2;2\n#NV;3\n", "d.csv:3:"},
        {"x,y,n\n0,0,1\n0,1,1\n", "list of x and y"},          {tall, "16,384"}};
    for (const auto& example : cases) {
        EXPECT_THAT(message_of<InputError>([&] { grid_in(example[0]); }), HasSubstr(example[1]));
    }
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
form = struct.pack('<HHIIHHHHIH14x', 0xFFFE, 2, 8000, 48000, 6, 24, 22, 24, 3, 1)
open('piped', 'wb').write(b'RIFF\xff\xff\xff\xffWAVELIST\3\0\0\0abc\0fmt \x28\0\0\0' + form + b'data\xff\xff\xff\xff' + frames)
wavfile.write('nan', 8000, np.array([0, np.nan], 'f4'))
)");
    for (const char* name : {"u8", "i16", "i24", "i32", "f32", "f64", "piped"}) {
        SCOPED_TRACE(name);
        EXPECT_EQ(read_signal(folder / name).rate, 8000);
        EXPECT_THAT(read_signal(folder / name).values, ElementsAre(0.25, -0.375, 0.125));
        EXPECT_THAT(read_signal(folder / name, "2").values, ElementsAre(0.5, 0.25, -0.5));
    }
    EXPECT_THAT(message_of<InputError>([&] { read_signal(folder / "i16", "3"); }), HasSubstr("has 2"));
    EXPECT_THAT(message_of<InputError>([&] { read_signal(folder / "nan"); }), HasSubstr("sample 2"));
    const std::string whole = bytes_of(folder / "i16");
    for (std::size_t size = 4; size < whole.size(); ++size) {
        EXPECT_THAT(message_of<InputError>([&] { read_signal(folder.write("cut", whole.substr(0, size))); }),
                    HasSubstr("truncated"));
    }
}

}  // namespace
}  // namespace wavetank
