#include "scene/units.hpp"

#include <gmock/gmock.h>

#include "base/vec2.hpp"
#include "scene/helpers.hpp"
#include "scene/schema/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

TEST(Units, AreReadToTheSameBitsAsAnExponent) {
    const auto cases = std::to_array<std::tuple<const char*, const char*, double>>({{"500 nm", "m", 500e-9},
                                                                                    {"0.55um", "m", 0.55e-6},
                                                                                    {"20 µm", "m", 20e-6},
                                                                                    {"20 μm", "m", 20e-6},
                                                                                    {"-1.5e2 cm", "m", -1.5},
                                                                                    {"2 kHz", "Hz", 2e3},
                                                                                    {"440 hz", "Hz", 440},
                                                                                    {"1EHz", "Hz", 1e18},
                                                                                    {"3 ms", "s", 3e-3},
                                                                                    {"2 min", "s", 120},
                                                                                    {"5.9 km/s", "m/s", 5900},
                                                                                    {"1 g/cm3", "kg/m³", 1e3},
                                                                                    {"1 mm²/s", "m²/s", 1e-6},
                                                                                    {"2 per ms", "per s", 2e3},
                                                                                    {"4 /µm", "per m", 4e6},
                                                                                    {"1 hPa", "Pa", 100},
                                                                                    {"3 kV/mm", "V/m", 3e6},
                                                                                    {"90 deg", "°", 90},
                                                                                    {"5 fs/s", "s/s", 5e-15},
                                                                                    {"5 fs", "s/s", 5e-15},
                                                                                    {"2×", "s/s", 2},
                                                                                    {"72 mN/m", "N/m", 0.072},
                                                                                    {"7", "m", 7}});
    for (const auto& [text, unit, value] : cases) EXPECT_EQ(parse_quantity(text, unit), value) << text;
    EXPECT_DOUBLE_EQ(parse_quantity("36 km/h", "m/s").value(), 10);
    EXPECT_DOUBLE_EQ(parse_quantity("1 rad", "°").value(), 180 / pi);
    for (const char* text : {"nm", "5 Hz", "5 m/s", "5 m²", "5 k", "5 m m", "1,5 m", "1e400 m", "1e308 km", "5 m/"})
        EXPECT_FALSE(parse_quantity(text, "m")) << text;
    EXPECT_FALSE(parse_quantity("5 mhz", "Hz"));
}

TEST(Units, AreShownWithTheirPrefixAndReadBack) {
    const auto cases = std::to_array<std::tuple<double, const char*, const char*>>({{5e-7, "m", "500 nm"},
                                                                                    {0.25, "m", "0.25 m"},
                                                                                    {6e5, "m", "600 km"},
                                                                                    {999.96, "Hz", "1 kHz"},
                                                                                    {6e14, "Hz", "600 THz"},
                                                                                    {-4e-14, "s", "-40 fs"},
                                                                                    {4.9e4, "s", "49000 s"},
                                                                                    {1480, "m/s", "1480 m/s"},
                                                                                    {4e-6, "m²", "4 mm²"},
                                                                                    {2e13, "per s", "20 per ps"},
                                                                                    {0.02, "per s", "0.02 per s"},
                                                                                    {1.5, "s/s", "1.5×"},
                                                                                    {5e-15, "s/s", "5 fs/s"},
                                                                                    {0, "m", "0 m"}});
    for (const auto& [value, unit, text] : cases) {
        EXPECT_EQ(quantity_text(value, unit), text);
        EXPECT_NEAR(parse_quantity(text, unit).value(), value, 1e-3 * std::abs(value)) << text;
    }
}

TEST(Units, GoWhereverANumberDoes) {
    const Scene written = scene_of(R"(
        tank = { wave = "sound", size = ["40 cm", "300 mm"], speed = "1.5 km/s" }
        initial = { displacement = "2 kPa" }
        object = [{ shape = "line", points = [["1 cm", 0], ["2 cm", "3 cm"]] }]
        source = [{ position = [0.1, 0.1], frequency = "20 kHz", amplitude = "3 mPa" }]
        slider = [{ key = "source.1.amplitude", range = [0, "5 mPa"] }]
        change = [{ key = "source.1.position", value = ["5 cm", 0.1], time = "3 ms", over = "20 us" }])",
                                   {"source.1.position=[2 cm, 3cm]", "source.1.stop=4 ms"});
    EXPECT_TRUE(written == scene_of(R"(
        tank = { wave = "sound", size = [0.4, 0.3], speed = 1500 }
        initial = { displacement = 2000 }
        object = [{ shape = "line", points = [[0.01, 0], [0.02, 0.03]] }]
        source = [{ position = [0.02, 0.03], frequency = 2e4, amplitude = 3e-3, stop = 4e-3 }]
        slider = [{ key = "source.1.amplitude", range = [0, 5e-3] }]
        change = [{ key = "source.1.position", value = [0.05, 0.1], time = 3e-3, over = 2e-5 }])"));
}

TEST(Units, AWrongOneIsRefusedByName) {
    const auto cases = std::to_array<std::pair<std::string, const char*>>(
        {{"source.1.wavelength=2 kHz", R"(wavelength is in m, and "kHz")"},
         {"source.1.amplitude=1 m", R"(amplitude is in V/m, and "m")"},
         {"source.1.start=3 moons", R"("moons" is no unit)"},
         {"initial.displacement=3 Pa", R"(displacement is in V/m, and "Pa")"},
         {"source.1.taper=1 m", "taper takes no unit"}});
    for (const auto& [setting, message] : cases) {
        const std::vector<std::string> settings{setting};
        EXPECT_THAT(
            [&] {
                scene_of("tank.wave = 'light'\nsource = [{ shape = 'line', from = [1, 1], to = [1, 2] }]", settings);
            },
            testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
    }
}

TEST(Kinds, SoundAndLightHaveTheirOwnDefaults) {
    const std::string items =
        "object = [{ shape = 'circle', center = [0, 0], radius = 1e-6 }]\nsource = [{ position = [0, 0] }]\n";
    const Scene sound = scene_of(items + "tank = { wave = 'sound', size = [3.43, 2] }");
    EXPECT_EQ(sound.tank.speed, 343);
    EXPECT_EQ(sound.tank.density, 1.2);
    EXPECT_EQ(sound.objects[0].material, Material::free);
    EXPECT_NEAR(sound.sources[0].frequency, 1000, 1e-9);
    EXPECT_EQ(sound.sources[0].amplitude, 1);

    Scene light = scene_of(items + "tank = { wave = 'light', size = ['5 um', '4 um'] }");
    EXPECT_EQ(light.tank.speed, 299792458);
    EXPECT_EQ(light.objects[0].material, Material::fixed);
    EXPECT_NEAR(light.tank.speed / light.sources[0].frequency, 500e-9, 1e-18);
    EXPECT_NEAR(light.view.time_scale * light.sources[0].frequency, 1, 1e-9);
    EXPECT_THROW(set_setting(light, "tank.density", Value::of(2.0)), InputError);
    set_setting(light, "tank.wave", Value::of(std::string("sound")));
    EXPECT_EQ(light.tank.speed, 343);
    EXPECT_EQ(light.tank.density, 1.2);
}

}  // namespace
}  // namespace wavetank
