#include "scene/toml/write.hpp"

#include <gtest/gtest.h>

#include <random>

#include "scene/helpers.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/toml/toml.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Scenes with a random value under every key, made from the descriptors so that new keys are covered too.
class SceneDice {
public:
    explicit SceneDice(unsigned seed) : random_(seed) {}

    Scene scene() {
        Scene scene{.title = words(), .description = words(), .topics = {words(), words()}};
        const WaveType wave = scene.tank.wave = static_cast<WaveType>(below(wave_names.size()));
        scene.tank = item<Tank>(scene.tank);
        scene.tank.wave = wave;
        scene.tank.size = {12 + unit(), 12 + unit()};
        scene.tank.resolution = 64;
        scene.view = item<View>(scene.tank);
        scene.initial = item<Initial>(scene.tank);
        scene.rain = item<Rain>(scene.tank);
        scene.music = item<Music>(scene.tank);
        for_each_item_list([&]<class T>(std::vector<T> Scene::*list) {
            for (int n = 0; n < 3; ++n) {
                (scene.*list).push_back(item<T>(scene.tank));
                (scene.*list).back().name = words() + std::to_string(n);
            }
        });
        tune_sources(scene);
        scene.pokes = {item<Poke>(scene.tank)};
        scene.sliders = {{"float." + scene.floats[0].name + ".position.x", words(), {1, 1 + unit()}}};
        scene.changes = {{unit(), "view.pan", Value::of(Vec2{unit(), -unit()}), unit()},
                         {unit(), "tank.edges", parse_loose_value("{top = 'fixed', left = 'absorbing'}", {})}};
        return scene;
    }

private:
    double unit() { return std::uniform_real_distribution(0.0, 1.0)(random_); }
    std::size_t below(std::size_t count) { return random_() % count; }

    std::string words() {
        constexpr std::array pieces{"a",  "\"",   "'''", "\\", "\n", "\r",   "\t",  "%s",
                                    "##", "=1+1", ",",   "é",  "λ",  "\x01", "[x]", "."};
        std::string text = "w";
        for (std::size_t n = below(5); n > 0; --n) text += pieces.at(below(pieces.size()));
        return text;
    }

    double number(const ParamInfo& info) {
        const double low = std::max(info.valid.low, 0.0);
        return std::lerp(low, std::min(info.valid.high, low + 10), unit());
    }

    Value pair(const ParamInfo& info) { return Value::of(Vec2{number(info), number(info)}); }

    Value value(const ParamInfo& info) {
        const bool formula = info.key == "formula" || info.key.starts_with("predicted");
        switch (info.kind) {
            case ParamKind::flag: return Value::of(below(2) == 0);
            case ParamKind::integer: return Value::of(std::ceil(number(info)));
            case ParamKind::text: return Value::of(formula ? "2 * pi" : words());
            case ParamKind::texts:
                return Value::list({Value::of(std::string("max(1, 2)")), Value::of(std::string("3"))});
            case ParamKind::file: return Value::of(std::string("a folder/é \"b\".png"));
            case ParamKind::choice: return Value::of(std::string(info.choices[below(info.choices.size())]));
            case ParamKind::pair: return pair(info);
            case ParamKind::points: {
                Value points = Value::list({});
                for (std::size_t n = 3 + below(9); n > 0; --n) points.items.push_back(pair(info));
                return points;
            }
            case ParamKind::color:
                return below(2) == 0 ? Value::of(std::string("#10a0ff")) : encode(Color{unit(), unit(), 1});
            case ParamKind::ramp:
                if (below(2) == 0) return Value::of(std::string(info.choices[below(info.choices.size())]));
                return Value::list({Value::of(std::string("#10a0ff")), encode(Color{unit(), unit(), 1})});
            case ParamKind::edges:
                return encode(Edges{.left = static_cast<Edge>(below(3)), .top = static_cast<Edge>(below(3))});
            case ParamKind::distribution:
                return encode(
                    std::array<Distribution, 3>{{{number(info)}, {.formula = "1 + x"}, {.file = "u v.npy"}}}.at(
                        below(3)));
            default: return Value::of(number(info));
        }
    }

    template <class T>
    T item(const Tank& tank) {
        for (;;) {
            T made;
            for (const Param<T>& param : schema<T>().params) {
                if (!param.info.wave.has(tank.wave)) continue;
                if (param.info.required || below(3) > 0) param.set(made, value(param.info));
            }
            made = normalized(made);
            if constexpr (requires { check(made, tank); }) {
                if (check(made, tank)) continue;
            }
            return made;
        }
    }

    std::mt19937 random_;
};

TEST(SceneWrite, RandomScenesReadBackEqual) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Scene scene = SceneDice(seed).scene();
        const std::string text = scene_text(scene);
        ASSERT_TRUE(scene_of(text) == scene) << text << "\nreads back as\n" << scene_text(scene_of(text));
    }
}

TEST(SceneWrite, BuiltInScenesReadBackEqual) {
    for (const std::string_view name : builtin_scene_names()) {
        const Scene scene = builtin_scene(name);
        EXPECT_TRUE(scene_of(scene_text(scene)) == scene) << name;
    }
}

TEST(SceneWrite, LeavesOutDefaultsAndKeysWithoutEffect) {
    const Scene scene{.tank = {.speed = 2}, .objects = {{.name = "disc", .center = {1, 0.1}, .size = {3, 3}}}};
    EXPECT_EQ(scene_text(scene),
              "format = 1\n\n[tank]\nspeed = 2\n\n[[object]]\nname = \"disc\"\nshape = \"circle\"\ncenter = [1, 0.1]\n"
              "radius = 1\n");
}

TEST(WaterScene, DefaultsFollowTheTank) {
    const Scene scene = scene_of(R"(tank = {wave = "water", size = [200, 80]}
        source = [{position = [1, 1]}]
        poke = [{position = [1, 1]}]
        object = [{shape = "circle", center = [9, 9], radius = 3}, {shape = "circle", center = [9, 9], radius = 3, material = "medium"}])");
    EXPECT_EQ(scene.tank.depth.constant, 8);
    const double k = 2 * pi / 20;
    EXPECT_NEAR(scene.sources[0].frequency, std::sqrt(9.81 * k * std::tanh(8 * k)) / (2 * pi), 1e-6);
    EXPECT_DOUBLE_EQ(scene.sources[0].amplitude, 0.4);
    EXPECT_DOUBLE_EQ(scene.pokes[0].radius, 4);
    EXPECT_EQ(scene.objects[0].material, Material::free);
    EXPECT_EQ(scene.objects[1].depth.constant, 8);
}

TEST(WaterScene, SettingTheKindSetsAsideAFilesKeysForTheOther) {
    const Scene scene = scene_of(R"(tank = {speed = 3}
        object = [{shape = "circle", center = [5, 5], radius = 1, material = "medium", index = 2}])",
                                 {"tank.wave=water", "tank.depth=0.8"});
    EXPECT_DOUBLE_EQ(scene.objects[0].depth.constant, 0.2);
}

TEST(WaterScene, EveryBuiltInSceneOpensAsEitherKind) {
    for (const std::string_view name : builtin_scene_names()) {
        const Tank tank = builtin_scene(name).tank;
        if (tank.is_sound() || tank.is_light()) continue;  // their pascals and volts are rightly refused
        for (const std::string kind : {"tank.wave=water", "tank.wave=membrane"})
            EXPECT_NO_THROW(load_scene(std::string(name), std::array{kind})) << name << " " << kind;
    }
}

TEST(WaterScene, KeysThatAChangeBringsIntoPlayFollowTheTankAndDepthsOutlastAMembrane) {
    Scene scene = scene_of(R"(tank = {wave = "water", size = [0.3, 0.3], depth = "0.02 + x/10"}
        source = [{position = [0.1, 0.1]}]
        object = [{shape = "circle", center = [0.2, 0.2], radius = 0.05}])");
    const Distribution bed = scene.tank.depth;
    set_setting(scene, "source.1.shape", Value::of(std::string("hull")));
    set_setting(scene, "object.1.material", Value::of(std::string("medium")));
    EXPECT_DOUBLE_EQ(scene.sources[0].size.x, 0.03);
    for (const std::string kind : {"membrane", "water"}) set_setting(scene, "tank.wave", Value::of(kind));
    EXPECT_EQ(scene.tank.depth, bed);
    EXPECT_EQ(scene.objects[0].depth, bed);
}

TEST(SceneSetting, APartOfAPairIsASetting) {
    Scene scene = scene_of("probe = [{name = 'a.b', position = [1, 2]}]", {"tank.size.y=4", "probe.a.b.position.x=3"});
    EXPECT_EQ(scene.tank.size, (Vec2{10, 4}));
    set_setting(scene, "probe.a.b.position.Y", Value::of(3.5));
    EXPECT_EQ(scene.probes[0].position, (Vec2{3, 3.5}));
    EXPECT_EQ(get_setting(scene, "probe.a.b.position.y").value.number, 3.5);
    EXPECT_THROW(get_setting(scene, "tank.speed.x"), InputError);
}

}  // namespace
}  // namespace wavetank
