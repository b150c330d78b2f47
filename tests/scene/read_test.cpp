#include <gtest/gtest.h>

#include <cmath>

#include "scene/formula.hpp"
#include "scene/helpers.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view two_sources = R"(
[[source]]
name = "Left.1"
position = [1, 5]
[[source]]
position = [9, 5]
[[object]]
name = "disc"
shape = "circle"
center = [5, 5]
radius = 1
material = "medium"
index = 2
)";

TEST(SceneRead, EmptyFileHasThePromisedDefaults) {
    const Scene scene = scene_of("");
    EXPECT_EQ(scene.tank, (Tank{.wave = WaveType::membrane,
                                .size = {10, 10},
                                .resolution = 256,
                                .speed = 1,
                                .damping = 0,
                                .edges = {Edge::free, Edge::free, Edge::free, Edge::free},
                                .courant = 0.6}));
    EXPECT_EQ(scene.view.mode, ViewMode::mesh);
    EXPECT_EQ(scene.view.time_scale, 1);
    EXPECT_EQ(scene.view.poster_time, 2);
    EXPECT_TRUE(scene.initial.displacement.is_zero() && scene.initial.velocity.is_zero());
    EXPECT_EQ(scene.rain.rate, 0);
}

TEST(SceneRead, ListItemsHaveThePromisedDefaults) {
    const Scene scene = scene_of(R"(
        poke = [{position = [1, 2]}]
        source = [{position = [1, 2]}]
        probe = [{position = [1, 2]}, {position = [1, 2], name = "probe1"}]
        change = [{key = "tank.speed", value = 2}]
        object = [{shape = "circle", center = [1, 2], radius = 1}])");
    EXPECT_EQ(scene.pokes.at(0), (Poke{{1, 2}, 0.2, 1, Profile::drop, 0}));
    const Source& source = scene.sources.at(0);
    EXPECT_EQ(source.name, "source1");
    EXPECT_EQ(source.shape, SourceShape::point);
    EXPECT_EQ(source.signal, Signal::sine);
    EXPECT_EQ(source.amplitude, 1);
    EXPECT_EQ(source.start, 0);
    EXPECT_EQ(scene.probes.at(0).name, "probe1_");
    EXPECT_EQ(scene.changes.at(0).over, 0);
    EXPECT_EQ(scene.objects.at(0).material, Material::fixed);
    EXPECT_EQ(scene.objects.at(0).index.constant, 1);
}

TEST(SceneRead, SingleTablesFillTheirOwnFields) {
    const Scene scene = scene_of(R"(
        format = 1
        title = "T"
        description = "D"
        tank = {size = [4, 3], resolution = 40, speed = 2, damping = 0.5, courant = 0.25, edges = {top = "fixed"}}
        initial = {displacement = "x*y", velocity = {file = "v.npy"}, start = "classic"}
        rain = {rate = 1, radius = 2, amplitude = 3, seed = 4}
        [view]
        mode = "flat"
        colormap = "ember"
        range = 2
        height_scale = 3
        color = "#FF0033"
        colormap_mix = 0.1
        smoothness = 0.2
        metalness = 0.3
        shadows = false
        cubes = 4
        azimuth = 5
        elevation = 6
        zoom = 7
        pan = [8, 9]
        time_scale = 10
        poster_time = 11)");
    EXPECT_EQ(scene.title + scene.description, "TD");
    EXPECT_EQ(scene.tank, (Tank{.size = {4, 3},
                                .resolution = 40,
                                .speed = 2,
                                .damping = 0.5,
                                .edges = {.top = Edge::fixed},
                                .courant = 0.25}));
    EXPECT_EQ(scene.initial, (Initial{{.formula = "x*y"}, {.file = "v.npy"}, Start::classic}));
    EXPECT_EQ(scene.rain, (Rain{1, 2, 3, 4}));
    EXPECT_EQ(scene.view, (View{.mode = ViewMode::flat,
                                .colormap = Colormap::ember,
                                .range = 2,
                                .height_scale = 3,
                                .color = {1, 0, 0.2},
                                .colormap_mix = 0.1,
                                .smoothness = 0.2,
                                .metalness = 0.3,
                                .shadows = false,
                                .cubes = 4,
                                .azimuth = 5,
                                .elevation = 6,
                                .zoom = 7,
                                .pan = {8, 9},
                                .time_scale = 10,
                                .poster_time = 11}));
}

void expect_object(const std::string& keys, Object expected) {
    expected.name = "object1";
    EXPECT_EQ(scene_of("object = [{" + keys + "}]").objects.at(0), expected) << keys;
}

TEST(SceneRead, EveryShapeAndMaterialFillsItsOwnFields) {
    expect_object(
        "shape='circle', center=[1,2], radius=3, outline=true, thickness=4, invert=true, material='free'",
        {.center = {1, 2}, .radius = 3, .outline = true, .thickness = 4, .invert = true, .material = Material::free});
    expect_object(
        "shape='ellipse', center=[1,2], radii=[3,4], angle=5, material='absorbing'",
        {.shape = Shape::ellipse, .center = {1, 2}, .radii = {3, 4}, .angle = 5, .material = Material::absorbing});
    expect_object("shape='rectangle', center=[1,2], size=[3,4]",
                  {.shape = Shape::rectangle, .center = {1, 2}, .size = {3, 4}});
    expect_object("shape='line', points=[[1,2],[3,4]]", {.shape = Shape::line, .points = {{1, 2}, {3, 4}}});
    expect_object("shape='slits', from=[1,0], to=[1,9], count=3, width=0.5, spacing=2",
                  {.shape = Shape::slits, .from = {1, 0}, .to = {1, 9}, .count = 3, .width = 0.5, .spacing = 2});
    expect_object("shape='lens', center=[0,0], aperture=3, curvatures=[0.1,-0.2]",
                  {.shape = Shape::lens, .aperture = 3, .curvatures = {0.1, -0.2}});
    expect_object("shape='parabola', center=[0,0], aperture=3, focal_length=4",
                  {.shape = Shape::parabola, .aperture = 3, .focal_length = 4});
    expect_object("shape='arc', center=[0,0], radius=2, sweep=90", {.shape = Shape::arc, .radius = 2, .sweep = 90});
    expect_object(
        "shape='polygon', points=[[0,0],[1,0],[0,1]], material='medium', index=2, grading='linear', "
        "end_index=3, grading_angle=4, damping=5",
        {.shape = Shape::polygon,
         .points = {{0, 0}, {1, 0}, {0, 1}},
         .material = Material::medium,
         .index = {.constant = 2},
         .grading = Grading::linear,
         .end_index = 3,
         .grading_angle = 4,
         .damping = {.constant = 5}});
}

void expect_source(const std::string& keys, Source expected) {
    expected.name = "source1";
    EXPECT_EQ(scene_of("source = [{" + keys + "}]").sources.at(0), expected) << keys;
}

TEST(SceneRead, EverySignalAndMotionFillsItsOwnFields) {
    expect_source("shape='line', from=[1,2], to=[3,4], taper=0.5, steer=6, frequency=7, amplitude=8, phase=9",
                  {.shape = SourceShape::line,
                   .from = {1, 2},
                   .to = {3, 4},
                   .taper = 0.5,
                   .steer = 6,
                   .frequency = 7,
                   .amplitude = 8,
                   .phase = 9});
    expect_source(
        "position=[1,2], signal='ricker', start=3, stop=4, repeat=5, velocity=[6,7]",
        {.position = {1, 2}, .signal = Signal::ricker, .start = 3, .stop = 4, .repeat = 5, .velocity = {6, 7}});
    expect_source("position=[0,0], signal='packet', cycles=3, motion='shuttle', travel=[4,5], period=6",
                  {.signal = Signal::packet, .cycles = 3, .motion = Motion::shuttle, .travel = {4, 5}, .period = 6});
    expect_source("position=[0,0], signal='chirp', end_frequency=3, duration=4",
                  {.signal = Signal::chirp, .end_frequency = 3, .duration = 4});
    expect_source(
        "position=[0,0], signal='formula', formula='t', motion='orbit', center=[1,2], clockwise=true",
        {.signal = Signal::formula, .formula = "t", .motion = Motion::orbit, .center = {1, 2}, .clockwise = true});
}

TEST(SceneRead, PokesProbesAndChangesFillTheirOwnFields) {
    const Scene scene = scene_of(R"(
        poke = [{position = [1, 2], radius = 3, amplitude = 4, profile = "gaussian", time = 5},
                {position = [1, 2], keep_level = true}]
        probe = {name = "p", position = [6, 7]}
        change = {time = 1, key = "probe.p.position", value = [2, 3], over = 4})");
    EXPECT_EQ(scene.pokes.at(0), (Poke{{1, 2}, 3, 4, Profile::gaussian, 5}));
    EXPECT_TRUE(scene.pokes.at(1).keep_level);
    EXPECT_EQ(scene.probes.at(0), (Probe{"p", {6, 7}}));
    const Change& change = scene.changes.at(0);
    EXPECT_EQ(change.time, 1);
    EXPECT_EQ(change.key, "probe.p.position");
    EXPECT_EQ(change.value.describe(), "[2, 3]");
    EXPECT_EQ(change.over, 4);
}

TEST(SceneRead, IgnoresLetterCaseAndKeepsTheOrderOfTables) {
    EXPECT_EQ(scene_of("[TANK]\nEdges = {LEFT = 'Fixed'}\n[[Poke]]\nposition = [1, 1]\n[[poke]]\nPosition = [2, 2]\n"
                       "[[Poke]]\nposition = [3, 3]"),
              scene_of("tank.edges.left = 'fixed'\npoke = [{position=[1,1]}, {position=[2,2]}, {position=[3,3]}]"));
}

TEST(SceneRead, FlagsMayBeInAnyCaseAndTextKeepsItsOwn) {
    const Scene scene =
        scene_of("title = 'a = True' # it's\n[view]\nshadows = FALSE\n[[poke]]\nposition = [1, 1]\nkeep_level=True");
    EXPECT_EQ(scene.title, "a = True");
    EXPECT_FALSE(scene.view.shadows);
    EXPECT_TRUE(scene.pokes.at(0).keep_level);
}

TEST(SceneRead, NumbersMayBeDecimalOrQuoted) {
    EXPECT_EQ(scene_of("format = '1.0'\n[tank]\nresolution = 64.0\nspeed = \"2.0\"\nsize = ['4', ' 3e0 ']").tank,
              (Tank{.size = {4, 3}, .resolution = 64, .speed = 2}));
}

TEST(SceneRead, ReadsTheUsualEncodings) {
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    const std::string western = "# a\r\ntitle = 'Caf\xE9'\r\n";
    for (const char byte : western) {
        little += {byte, '\0'};
        big += {'\0', byte};
    }
    for (const std::string& bytes : {western, little, big, little.substr(2), std::string("\xEF\xBB\xBFtitle='Café'")}) {
        EXPECT_EQ(scene_of(bytes).title, "Café");
    }
}

TEST(SceneRead, DotsInTextAndCommentsAreNotKeys) {
    const std::string dots = repeated("a.", 40);
    const Scene scene = scene_of("# it's " + dots + "\ntitle = \"\\\"" + dots + "\"\ndescription = '''\n'" + dots +
                                 "''''\nprobe = [{position = [1.0, 1.0], name = 'x\\'}] # " + dots);
    EXPECT_EQ(scene.title, '"' + dots);
    EXPECT_EQ(scene.description, "'" + dots + "'");
}

TEST(SceneRead, AFileWinsOverABuiltInSceneAndNamesItsFolder) {
    const TempDir dir;
    const std::filesystem::path file = dir.write("pond", "title = 'mine'");
    EXPECT_EQ(load_scene(file.string()).folder.path(), dir.path());
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(dir.path());
    const std::string title = load_scene("pond").title;
    std::filesystem::current_path(before);
    EXPECT_EQ(title, "mine");
    EXPECT_EQ(load_scene("POND"), builtin_scene("pond"));
}

TEST(SceneRead, EveryBuiltInSceneHasATitleAndADescription) {
    ASSERT_FALSE(builtin_scene_names().empty());
    for (const std::string_view name : builtin_scene_names()) {
        const Scene scene = builtin_scene(name);
        EXPECT_FALSE(scene.title.empty() || scene.description.empty()) << name;
    }
}

TEST(SceneSet, ReachesItemsByNameAndByNumber) {
    const Scene scene =
        scene_of(two_sources, {"Source.left.1.Frequency=3", "source.2.signal=Ricker", "source.source2.start = 4"});
    EXPECT_EQ(scene.sources.at(0).frequency, 3);
    EXPECT_EQ(scene.sources.at(1).signal, Signal::ricker);
    EXPECT_EQ(scene.sources.at(1).start, 4);
}

TEST(SceneSet, TakesValuesWithoutQuotes) {
    const Scene scene = scene_of(
        "", {"tank.size=[4,3]", "view.color=#ff0000", "view.shadows=False", "tank.speed=.5", "view.azimuth=-10",
             "title=3 # of slits", "initial.displacement=x == 1", "initial.velocity.file=v.npy"});
    EXPECT_EQ(scene.tank, (Tank{.size = {4, 3}, .speed = 0.5}));
    EXPECT_EQ(scene.view, (View{.color = {1, 0, 0}, .shadows = false, .azimuth = -10}));
    EXPECT_EQ(scene.title, "3 # of slits");
    EXPECT_EQ(scene.initial, (Initial{{.formula = "x == 1"}, {.file = "v.npy"}}));
}

TEST(SceneSet, ReadsTextInTheEncodingsOfAFile) {
    EXPECT_EQ(scene_of("", {"title=caf\xe9"}).title, "café");
    EXPECT_EQ(scene_of(two_sources, {"source.2.name=\xb5m"}).sources.at(1).name, "µm");
}

TEST(SceneSet, ChangesEdgesBySide) {
    EXPECT_EQ(scene_of("tank.edges = 'fixed'", {"tank.edges.left=periodic", "tank.edges.right=periodic"}).tank.edges,
              (Edges{Edge::periodic, Edge::periodic, Edge::fixed, Edge::fixed}));
    EXPECT_EQ(scene_of("", {"tank.edges.top=absorbing"}).tank.edges, (Edges{.top = Edge::absorbing}));
}

TEST(SceneSet, TheLastWinsAndCanMendTheFile) {
    EXPECT_EQ(scene_of("tank.speed = -1", {"tank.speed=2", "tank.speed=3"}).tank.speed, 3);
    EXPECT_EQ(scene_of(two_sources, {"object.disc.material=fixed"}).objects.at(0).material, Material::fixed);
}

TEST(SceneSetting, ReadsBackWhatWasSet) {
    Scene scene = scene_of(two_sources);
    set_setting(scene, "object.disc.index", Value::of(1.5));
    set_setting(scene, "source.2.position", Value::of(Vec2{2, 3}));
    set_setting(scene, "tank.edges.top", Value::of(std::string("fixed")));
    EXPECT_EQ(get_setting(scene, "object.DISC.index").value.number, 1.5);
    EXPECT_EQ(get_setting(scene, "tank.speed").info->unit, "m/s");
    EXPECT_EQ(scene.sources.at(1).position, (Vec2{2, 3}));
    EXPECT_EQ(scene.tank.edges, (Edges{.top = Edge::fixed}));
}

TEST(SceneSetting, ARefusalLeavesTheSceneAlone) {
    Scene scene = scene_of(two_sources);
    EXPECT_THROW(set_setting(scene, "tank.size", Value::of(Vec2{4, 4})), InputError);  // strands the sources
    EXPECT_THROW(set_setting(scene, "tank.edges.left", Value::of(std::string("periodic"))), InputError);
    EXPECT_THROW(set_setting(scene, "source.2.position", Value::of(Vec2{2, 30})), InputError);
    EXPECT_THROW(set_setting(scene, "object.disc.radii", Value::of(Vec2{1, 2})), InputError);
    EXPECT_EQ(scene, scene_of(two_sources));
}

TEST(SceneFormula, HasTheDocumentedSignsAndFunctions) {
    const std::vector<std::pair<std::string, double>> cases{{"-x^2", -4},
                                                            {"2^y^x", 512},
                                                            {"X**Y", 8},
                                                            {"SIN (pi/x)", 1},
                                                            {"log(e) + ln(e)", 2},
                                                            {"log10(100) + log2(8)", 5},
                                                            {"mod(-x, y)", 1},
                                                            {"atan2(x, 0)", pi / 2},
                                                            {"hypot(y, 4) * pow(x, 2)", 20},
                                                            {"min(x, y, 1) + max(x, y)", 4},
                                                            {"floor(2.5) + ceil(2.5) + rint(2.4)", 7},
                                                            {"sign(-x) * abs(-y)", -3},
                                                            {"besselj(1, x)", 0.5767248077568734},
                                                            {"0 < x && x <= 2 ? 5 : 6", 5},
                                                            {"x > y || x != 2", 0},
                                                            {"(x < y) < 2", 1},
                                                            {"2·π − x² × y", 2 * pi - 12}};
    for (const auto& [text, value] : cases)
        EXPECT_NEAR(Formula(text, Formula::Of::position)(2, 3), value, 1e-14) << text;
    EXPECT_EQ(Formula("2*t", Formula::Of::time)(4), 8);
}

}  // namespace
}  // namespace wavetank
