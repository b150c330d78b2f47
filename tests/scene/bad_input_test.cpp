#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scene/helpers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Parts = std::initializer_list<std::string_view>;

void expect_message(std::string_view text, const std::vector<std::string>& settings, const std::string& place,
                    Parts parts) {
    try {
        scene_of(text, settings);
        ADD_FAILURE() << "accepted: " << text.substr(0, 200);
    } catch (const InputError& error) {
        const std::string message = error.what();
        EXPECT_THAT(message, testing::StartsWith(place + ": "));
        for (const std::string_view part : parts) EXPECT_THAT(message, testing::HasSubstr(std::string(part)));
        EXPECT_LT(message.size(), 500U);
    }
}

void expect_refused(std::string_view text, int line, Parts parts) {
    expect_message(text, {}, "scene.toml:" + std::to_string(line), parts);
}

void expect_setting_refused(const std::string& setting, Parts parts) {
    expect_message("[[source]]\nname = 'left'\nposition = [1, 1]", {setting}, "--set " + setting, parts);
}

TEST(BadScene, UnknownKeyNamesTheNearest) {
    expect_refused("[tank]\n\nresoluton = 64", 3, {"\"resoluton\"", "\"resolution\""});
    expect_refused("\n[[sources]]\nposition = [1, 1]", 2, {"\"sources\"", "\"source\""});
    expect_refused("[[source]]\nfreq = 2", 2, {"\"frequency\""});
    expect_refused("[[object]]\ncentre = [1, 1]", 2, {"\"center\""});
    expect_refused("[tank]\nedges = {lft = 'fixed'}", 2, {"\"left\""});
    expect_refused("[initial]\nvelocity = {flie = 'a.npy'}", 2, {"\"file\""});
}

TEST(BadScene, WaterNamesWhatItCannotTake) {
    const std::string water = "[tank]\nwave = 'water'\n";
    const std::string medium = "[[object]]\nshape = 'circle'\ncenter = [1, 1]\nradius = 1\nmaterial = 'medium'\n";
    expect_refused(water + "gravity = -9.81", 3, {"gravity", "above 0"});
    expect_refused(water + "speed = 2", 3, {"speed is for a membrane", "depth"});
    expect_refused(water + medium + "index = 2", 8, {"index is for a membrane", "depth"});
    expect_refused(water + "size = [1e-9, 1e-9]", 1, {"surface_tension"});
    expect_refused("[tank]\ndepth = 2", 2, {"depth is for water", "wave = \"water\""});
    expect_refused(medium + "depth = 2", 6, {"depth is for water"});
    expect_refused("[[change]]\nkey = 'tank.gravity'\nvalue = 1", 2, {"gravity is for water"});
    expect_refused("[[source]]\nposition = [1, 1]\nfrequency = 2\nwavelength = 1", 4, {"either"});
    expect_refused("[[source]]\nshape = 'hull'\nposition = [1, 1]\nfrequency = 2", 4, {"no effect"});
    expect_refused("[[float]]\nposition = [11, 1]", 2, {"outside the tank"});
}

TEST(BadScene, MisplacedKeyNamesItsTable) {
    expect_refused("speed = 2", 1, {"speed belongs under a [tank] line"});
    expect_refused("[tank]\nmode = 'flat'", 2, {"[view]"});
    expect_refused("[tank]\ntitle = 'A'", 2, {"at the top"});
    expect_refused("[[tank]]\nspeed = 1", 1, {"single brackets"});
}

TEST(BadScene, WrongNameListsTheValidOnes) {
    expect_refused("[tank]\nedges = 'open'", 2, {"edges", "fixed, free, absorbing or periodic", "\"open\""});
    expect_refused("[view]\nmode = 3", 2, {"mode", "mesh, cubes"});
    expect_refused("[view]\nshadows = 'yes'", 2, {"shadows", "true or false"});
    expect_refused("[[object]]\nshape = 'square'", 2, {"shape", "rectangle"});
    expect_refused("[[source]]\nsignal = 'saw'", 2,
                   {"signal", "sine, ricker, packet, chirp, formula, triangle, pulse, file or hump"});
}

TEST(BadScene, WrongNumberGivesItsRange) {
    for (const std::string value : {"7", "16385", "64.5", "1e99", "'many'", "nan", "true"}) {
        expect_refused("[tank]\nresolution = " + value, 2, {"resolution", "from 8 to 16384"});
    }
    for (const std::string value : {"0", "-1", "nan", "[1]"}) {
        expect_refused("[tank]\nspeed = " + value, 2, {"speed", "above 0"});
    }
    expect_refused("[tank]\nspeed = inf", 2, {"speed", "1e+20"});
    expect_refused("[tank]\nspeed = '1,5'", 2, {"speed", "1.5"});
    expect_refused("[tank]\ncourant = 0.708", 2, {"courant", "0.707"});
    expect_refused("[tank]\ndamping = -1", 2, {"damping", "0 or more"});
    expect_refused("[tank]\nsize = [\n1,\n0]", 4, {"size", "above 0"});
    expect_refused("[tank]\nsize = 10", 2, {"size", "two numbers"});
    expect_refused("[tank]\nsize = [10, 0.1]", 2, {"size", "3 cells", "from 8 to 16384"});
    expect_refused("[tank]\nsize = [1, 100]", 2, {"size", "25600 cells"});
    expect_refused("[view]\ncolor = 'red'", 2, {"color", "#1c7fb8"});
    expect_refused("[[object]]\nindex = 0.2", 2, {"index", "from 0.25 to 10"});
    expect_refused("[[source]]\nposition = [1, 1]\nstart = 2\nstop = 1", 4, {"stop", "later than start"});
}

TEST(BadScene, SyntaxSlipsNameTheMend) {
    const std::vector<std::array<std::string, 2>> slips{{"speed = 1,5", "1.5"},
                                                        {"speed = .5", "0.5"},
                                                        {"speed = 2 m/s", "with a unit in quotes"},
                                                        {"speed =", "missing"},
                                                        {"speed: 2", "key = value"},
                                                        {"edges = fixed", "in quotes"},
                                                        {"edges = “fixed”", "straight quotes"},
                                                        {"edges = \"fixed", "closing quote"},
                                                        {"size = (4, 3)", "square brackets"},
                                                        {"speed\u00a0= 2", "no-break space"},
                                                        {"speed = −1", "minus sign"},
                                                        {"// a remark", "starts with #"},
                                                        {R"(file = "C:\data")", "single quotes"},
                                                        {"[tank]", "given twice"},
                                                        {"speed = 12:30:00", "seconds"}};
    for (const auto& [line, mend] : slips) expect_refused("[tank]\n" + line + "\n", 2, {mend});
    expect_refused("[tank]\nsize = [4, 3\nspeed = 1", 3, {"] or a comma is missing"});
    expect_refused("[tank]\nspeed = 1\nspeed = 2", 3, {"speed", "given twice"});
    expect_refused("[tank]\nspeed = 1\nSpeed = 2", 3, {"speed", "given twice"});
    expect_refused(std::string_view("\x89PNG\r\n\0\0\0", 9), 1, {"not a text file"});
}

TEST(BadScene, BadFormulaSaysWhy) {
    const std::vector<std::array<std::string, 2>> formulas{
        {"1,5", "1.5"},      {"(1,5)*x", "1.5"},        {"x=7", "=="},         {"2x", "needs *"},
        {"2(x)", "needs *"}, {"sin(x", ") is missing"}, {"x+", "stops short"}, {"", "empty"},
        {"t", "x, y, pi"},   {"sine(x)", ", sin, "},    {"0 < x < 5", "&&"},   {"u.npy", "file ="}};
    for (const auto& [formula, why] : formulas) {
        expect_refused("[initial]\ndisplacement = '" + formula + "'", 2, {"displacement", why});
    }
    expect_refused("[[source]]\nposition = [1, 1]\nsignal = 'formula'\nformula = 'x'", 4, {"formula", "may use t"});
    expect_refused("[[object]]\nindex = '1 +'", 2, {"index", "bad formula"});
    expect_refused("initial.velocity = '" + repeated("(", 100'000) + "'", 1, {"velocity", "bad formula"});
}

TEST(BadScene, DegenerateShapes) {
    const auto refused = [](const std::string& shape, const std::string& keys, Parts parts) {
        expect_refused("[[object]]\nshape = '" + shape + "'\n" + keys, 3, parts);
    };
    refused("circle", "radius = 0", {"radius", "above 0"});
    refused("ellipse", "radii = [1, 0]", {"radii", "above 0"});
    refused("rectangle", "size = [-1, 1]", {"size", "above 0"});
    refused("polygon", "points = [[0, 0], [1, 1]]", {"at least 3 points"});
    refused("polygon", "points = [[0, 0], [1, 1], [3, 3]]", {"points", "no area"});
    refused("polygon", "points = [0, 0, 1, 1]", {"points", "[[1, 2], [3, 4]]"});
    refused("line", "points = [[1, 1], [1, 1]]", {"2 different points"});
    refused("line", "points = []", {"2 different points"});
    refused("slits", "to = [1, 1]\nfrom = [1, 1]", {"same point"});
    refused("slits", "spacing = 0.2\nfrom = [1, 1]\nto = [1, 9]", {"spacing", "more than the width"});
    refused("slits", "width = 0.5\nfrom = [1, 1]\nto = [1, 2]", {"width", "need 1.5 m"});
    refused("lens", "curvatures = [2, 0]\ncenter = [1, 1]\naperture = 2", {"curvatures", "from -1 to 1"});
    expect_refused("[[source]]\nshape = 'line'\nfrom = [1, 1]\nto = [1, 1]", 4, {"same point"});
}

TEST(BadScene, MissingKeyAndKeyWithoutEffect) {
    expect_refused("\n[[object]]\nradius = 1", 2, {"needs the key shape", "circle"});
    expect_refused("[[object]]\nshape = 'circle'\nradius = 1", 1, {"needs the key center"});
    const std::string_view wall = "[[object]]\nshape = 'circle'\ncenter = [1, 1]\nradius = 1\nindex = 2";
    expect_refused(wall, 5, {"index has no effect", "material medium"});
    expect_message(wall, {"object.1.radius=2"}, "scene.toml:5", {"index has no effect"});
}

TEST(BadScene, DuplicateOrEmptyName) {
    for (const std::string kind : {"object", "source", "probe"}) {
        expect_refused(repeated("[[" + kind + "]]\nname = 'a'\n", 2), 4, {"duplicate name \"a\"", "line 2"});
    }
    expect_refused("[[probe]]\nname = ' '", 2, {"name", "empty"});
}

TEST(BadScene, OutsideTheTank) {
    expect_refused("[[source]]\nname = 'a'\nposition = [11, 5]", 3, {"source \"a\"", "position", "from 0 to 10"});
    expect_refused("[[source]]\nshape = 'line'\nfrom = [1, 1]\nto = [1, -1]", 4, {"outside", "to is [1, -1]"});
    expect_refused("tank.size = [4, 3]\n[[probe]]\nposition = [1, 3.5]", 3, {"probe", "outside", "from 0 to 3"});
    expect_refused("[[poke]]\nposition = [-1, 5]", 2, {"poke", "outside"});
}

TEST(BadScene, OneSidedPeriodicEdge) {
    expect_refused("[tank.edges]\nleft = 'fixed'\ntop = 'periodic'", 3, {"edges", "bottom must be periodic too"});
}

TEST(BadScene, NewerFormatIsReportedBeforeItsNewKeys) {
    expect_refused("novelty = 1\nformat = 2", 2, {"format 2", "newer wavetank"});
    expect_refused("format = 0", 1, {"format must be 1"});
}

TEST(BadScene, BadChange) {
    const auto refused = [](const std::string& keys, int line, Parts parts) {
        expect_refused("source = [{name = 'left', position = [8, 8]}]\n[[change]]\n" + keys, line, parts);
    };
    refused("key = 'tank.speed'", 2, {"needs the key value"});
    refused("key = 'speed'\nvalue = 1", 3, {"tank.speed"});
    refused("key = 'tank.sped'\nvalue = 1", 3, {"\"speed\""});
    refused("key = 'source.lift.phase'\nvalue = 1", 3, {"\"left\""});
    refused("key = 'source.left.cycles'\nvalue = 1", 3, {"cycles", "signal packet"});
    refused("key = 'source.left.name'\nvalue = 'b'", 3, {"name cannot change"});
    refused("key = 'initial.velocity'\nvalue = 1", 3, {"initial cannot change"});
    refused("key = 'source.left.frequency'\nvalue = -1", 4, {"frequency", "above 0"});
    refused("key = 'tank.size'\nvalue = [4, 4]", 4, {"source \"left\" is outside"});
    refused("key = 'tank.edges'\nvalue = 'fixed'\nover = 1", 5, {"cannot glide", "leave out over"});
}

TEST(BadScene, NothingAfterANullInAFormulaIsSkipped) {
    expect_refused("[initial]\ndisplacement = \"x\\u0000 + 1\"", 2, {"displacement", "null character"});
}

TEST(BadScene, BadSetQuotesTheOption) {
    expect_setting_refused("tank.speed", {"KEY=VALUE"});
    expect_setting_refused("resolution=64", {"tank.resolution"});
    expect_setting_refused("tnak.speed=1", {"\"tank\""});
    expect_setting_refused("tank.sped=1", {"\"speed\""});
    expect_setting_refused("tank.speed=1,5", {"1.5"});
    expect_setting_refused("tank.size=[4,3", {"[4, 0.5]"});
    expect_setting_refused("tank.edges.left=periodic", {"right must be periodic too"});
    expect_setting_refused("source.frequency=1", {"source.NAME.frequency"});
    expect_setting_refused("source.lift.frequency=1", {"\"left\""});
    expect_setting_refused("source.2.frequency=1", {"no source \"2\""});
    expect_setting_refused("source.left.cycles=3", {"signal packet"});
    expect_setting_refused("probe.a.position=[1,1]", {"has no probe"});
}

TEST(BadScene, OneItemPastALimit) {
    const auto check = [](const std::string& kind, const std::string& keys, int limit) {
        const std::string item = "[[" + kind + "]]\n" + keys + "\n";
        EXPECT_NO_THROW(scene_of(repeated(item, limit)));
        const auto lines = static_cast<int>(std::ranges::count(item, '\n'));
        expect_refused(repeated(item, limit + 1), limit * lines + 1, {kind, "limit is " + std::to_string(limit)});
    };
    check("object", "shape = 'line'\npoints = [[1, 1], [2, 2]]", 10'000);
    check("source", "position = [1, 1]", 10'000);
    check("probe", "position = [1, 1]", 1'000);
}

TEST(BadScene, TablesAreCountedBeforeTheyAreParsed) {
    expect_refused(repeated("[[Probe]]\n", 1001) + "not TOML", 1001, {"too many probes"});
    expect_refused("probe = [" + repeated("{},\n", 1001) + "not TOML", 1001, {"too many probes"});
}

TEST(BadScene, PokesAndChangesShareALimit) {
    expect_refused(repeated("[[poke]]\n", 500'000) + repeated("[[change]]\n", 500'001), 1'000'001,
                   {"pokes and changes", "limit is 1000000"});
}

TEST(BadScene, TextThatWouldOverwhelmTheParser) {
    const std::string deep = repeated("a.", 200'000) + "a";
    for (const std::string& line : {deep + " = 1", "[" + deep + "]", "[[" + deep + "]]", "b = {" + deep + " = 1}"}) {
        expect_refused("title = '''\n'''\n" + line, 3, {"at most 16 parts"});
    }
    EXPECT_THROW(scene_of("", {"tank.edges={" + deep + "=1}"}), InputError);
    expect_refused("a = " + repeated("[", 200'000), 1, {"nested"});
    expect_refused(repeated("[[poke]]\na.b = 1\n", 50'001), 100'002, {"keys with dots"});
    expect_refused("a = [" + repeated("1,", 10'000'001) + "]", 1, {"too many values"});
    std::string tables;
    for (int n = 0; n < 300; ++n) tables += "[[object" + std::to_string(n) + "]]\n";
    expect_refused(tables, 201, {"kinds of table"});
}

}  // namespace
}  // namespace wavetank
