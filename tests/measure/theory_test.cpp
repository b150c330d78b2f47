#include "scene/theory.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <utility>

#include "measure/peaks.hpp"
#include "measure/prediction.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using testing::HasSubstr;

Scene slit_bench() {
    return {.tank = {.speed = 3},
            .objects = {{.name = "bar", .shape = Shape::slits, .from = {2, 0}, .to = {2, 10}, .spacing = 2}},
            .sources = {{.name = "a \"b\"; c.d", .position = {1, 5}, .frequency = 6}},
            .screens = {{.name = "wall", .from = {9, 1}, .to = {9, 9}}}};
}

double value_in(const Scene& scene, const std::string& text) {
    return Theory(text, Theory::Over::nothing, scene)();
}

TEST(Theory, UsesSettingsStepsAndVariables) {
    const Scene scene = slit_bench();
    EXPECT_EQ(value_in(scene, "tank.speed * Object.BAR.spacing - object.1.to.y + 1.5e1"), 11);
    EXPECT_EQ(value_in(scene, R"(source."a ""b""; c.d".frequency + source.'a "b"; c.d'.position.x)"), 7);
    EXPECT_EQ(value_in(scene, "c = tank.speed;\n D = c == 3 ? 2 : 0;\n c^d;"), 9);
    EXPECT_EQ(Theory("s + 10*x + 100*y + 1000*t", Theory::Over::line_and_time, scene)(1, {2, 3}, 4), 4321);
    EXPECT_EQ(Theory("10*x + 100*y + 1000*t", Theory::Over::time, scene)(1, {2, 3}, 4), 4320);
    // Abramowitz and Stegun, table 9.5.
    EXPECT_NEAR(value_in(scene, "besselzero(0, 1)"), 2.4048255577, 1e-9);
    EXPECT_NEAR(value_in(scene, "besselzero(2, 3)"), 11.61984, 1e-5);
}

TEST(Theory, KnowsTheSpeedsAndLengthsOfWaves) {
    Scene scene = slit_bench();
    EXPECT_EQ(value_in(scene, "phase_speed(6) + 10*group_speed(6, 2) + 100*wavelength(6) + 1000*frequency(3)"), 1083);
    scene.tank = {.wave = WaveType::water, .depth = {.constant = 10}, .surface_tension = 0};
    // The Shore Protection Manual's example of an 8 s swell in 10 m of water.
    EXPECT_NEAR(value_in(scene, "wavelength(1/8)"), 70.9, 0.05);
    EXPECT_NEAR(value_in(scene, "phase_speed(1/8)"), 8.86, 0.01);
    EXPECT_NEAR(value_in(scene, "group_speed(1/8)"), 7.18, 0.01);
    EXPECT_NEAR(value_in(scene, "group_speed(1, 1/0)"), 9.81 / (4 * pi), 1e-9);
    EXPECT_NEAR(value_in(scene, "phase_speed(0, 4)"), std::sqrt(9.81 * 4), 1e-9);
    EXPECT_TRUE(std::isnan(value_in(scene, "wavelength(1, -1)")));
    // Each formula keeps its own scene's water.
    const Theory sloping("wavelength(1/8, x)", Theory::Over::line, scene);
    scene.tank.surface_tension = 0.072;
    scene.tank.gravity = 1e-20;
    EXPECT_NEAR(value_in(scene, "frequency(0.01)"), std::sqrt(2 * pi * 0.072e-3 / 1e-6), 1e-6);
    EXPECT_NEAR(sloping(0, {10, 0}), 70.9, 0.05);
}

TEST(Theory, AStepMayHaveAFunctionsName) {
    EXPECT_EQ(value_in(slit_bench(), "wavelength = 2; frequency = wavelength(6); wavelength * (frequency + 1)"), 3);
}

TEST(Theory, TheProposalInWaterHasItsWavelengthAndItsHardWalls) {
    Scene water = slit_bench();
    water.tank = {.wave = WaveType::water, .depth = {.constant = 5}, .surface_tension = 0};
    water.sources[0].frequency = 2;
    Scene membrane = water;
    membrane.tank = {.speed = 9.81 / (2 * pi * 2)};
    membrane.objects[0].material = Material::free;
    const auto at = [](const Scene& scene, double y) {
        return Theory(slits_prediction(scene, scene.screens[0]).value(), Theory::Over::line, scene)(0, {9, y});
    };
    for (const double y : {1.0, 3.7, 5.0}) EXPECT_NEAR(at(water, y) / at(membrane, y), 1, 1e-6);
    water.sources[0].shape = SourceShape::hull;
    EXPECT_FALSE(slits_prediction(water, water.screens[0]));
}

TEST(Theory, BadSyntaxIsRefusedWithItsLine) {
    for (const auto& [formula, cause] :
         std::initializer_list<std::pair<std::string, std::string>>{{"tank.sped", "did you mean \"speed\""},
                                                                    {"tank.size", "add .x or .y"},
                                                                    {"tank.edges", "not a number"},
                                                                    {"object.\"bar.width", "closing"},
                                                                    {"t", "\"t\" is unknown"},
                                                                    {"d = 1; D = 2; d", "has a meaning already"},
                                                                    {"1; 2", "must name a value"},
                                                                    {"slits(1, 2)", "slits takes"},
                                                                    {"sin(s", ") is missing"}}) {
        const std::string text = "[[screen]]\nfrom = [1, 1]\nto = [2, 2]\npredicted_intensity = '" + formula + "'";
        EXPECT_THAT([&] { parse_scene(text, "s.toml", {}); },
                    testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("s.toml:4:"), HasSubstr(cause))));
    }
}

TEST(Theory, ASceneOutlivesWhatItsFormulasName) {
    Scene scene = slit_bench();
    scene.screens[0].predicted_intensity = slits_prediction(scene, scene.screens[0]).value();
    scene.objects.clear();
    const Scene reopened = parse_scene(scene_text(scene), "s.toml", {});
    EXPECT_EQ(reopened.screens, scene.screens);
    Predictor predictor(reopened);
    EXPECT_FALSE(predictor.theory(scene.screens[0].predicted_intensity, Theory::Over::line));
    EXPECT_THAT(predictor.complaint(), HasSubstr("there is no object \"bar\""));
}

TEST(Theory, FormulasFollowARenamedItem) {
    Scene scene = slit_bench();
    scene.screens[0].predicted_peaks = {"object.bar.from.x + object.BAR.count + object.barn.count + source.bar.phase"};
    rename_in_formulas(scene, "object", "bar", "my \"wall\"");
    EXPECT_EQ(scene.screens[0].predicted_peaks[0],
              R"(object."my ""wall""".from.x + object."my ""wall""".count + object.barn.count + source.bar.phase)");
}

TEST(Theory, FarFromSlitsThePatternIsFraunhofers) {
    const Theory pattern("slits(3, 2, 0.8, 0.5, x, y)", Theory::Over::line, Scene{});
    constexpr double far = 1e6;
    for (const double angle : {0.03, 0.1, 0.25, 0.4}) {
        const double half = pi * std::sin(angle) / 0.5;
        const double expected =
            std::pow(std::sin(3 * 2 * half) / (3 * std::sin(2 * half)) * std::sin(0.8 * half) / (0.8 * half), 2);
        EXPECT_NEAR(pattern(0, Vec2{std::sin(angle), std::cos(angle)} * far) / pattern(0, {0, far}), expected, 1e-4);
    }
}

TEST(Theory, TheProposalPutsFringesWherePathsDifferByWholeWavelengths) {
    Scene scene = slit_bench();
    scene.objects[0].width = scene.objects[0].thickness = 0.001;
    scene.objects[0].material = Material::free;
    scene.sources[0].position = {0, 5.1};
    scene.sources[0].frequency = 15;
    const Stations stations = Stations::of(scene.screens[0], 0.01);
    const Theory proposal(slits_prediction(scene, scene.screens[0]).value(), Theory::Over::line, scene);
    std::vector<double> curve;
    curve.reserve(stations.points.size());
    for (const Vec2 point : stations.points) curve.push_back(proposal(0, point));
    const std::vector<Peak> peaks = find_peaks(stations.s, curve, 0.1);
    ASSERT_GE(peaks.size(), 9U);
    for (const Peak& peak : peaks) {
        const auto path = [&](Vec2 slit) {
            return length(slit - Vec2{0, 5.1}) + length(Vec2{9, 5 + peak.place} - slit);
        };
        EXPECT_NEAR(std::remainder((path({2, 6}) - path({2, 4})) / 0.2, 1), 0, 0.01) << peak.place;
    }
    // A tilted line that is steered as well sends a plane wave at the sum of the two angles.
    Scene plane = scene;
    plane.sources[0] = {.name = "line", .shape = SourceShape::line, .from = {1, 4}, .steer = 20, .frequency = 15};
    plane.sources[0].to = Vec2{1, 4} + direction(radians(100));
    const Theory slanted(slits_prediction(plane, plane.screens[0]).value(), Theory::Over::line, plane);
    scene.sources[0].position = Vec2{2, 5} - direction(radians(30)) * 1e7;
    const Theory far(slits_prediction(scene, scene.screens[0]).value(), Theory::Over::line, scene);
    for (const double y : {3.0, 5.2, 8.0}) EXPECT_NEAR(slanted(0, {9, y}) / far(0, {9, y}), 1, 1e-3);

    scene.sources[0].position = {5, 5};
    EXPECT_FALSE(slits_prediction(scene, scene.screens[0]));
}

}  // namespace
}  // namespace wavetank
