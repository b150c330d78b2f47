#include "gui/panels/measuring/graph.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <set>
#include <sstream>

#include "color/colormap.hpp"
#include "gui/measuring/printing.hpp"
#include "gui/panels/measuring/array_charts.hpp"
#include "gui/panels/measuring/probe_charts.hpp"
#include "gui/panels/measuring/response.hpp"
#include "io/data_name.hpp"
#include "io/image_read.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {
namespace {

struct SvgItem {
    std::string kind;
    std::string detail;  ///< a text's place, or a line's dashes
    std::string content;
};

/// As Python's XML parser reads the file.
std::vector<SvgItem> saved_as_svg(const Graph& graph) {
    const TempDir folder;
    save_graph(folder / "a.svg", graph);
    EXPECT_THAT(folder.contents(), testing::ElementsAre("a.svg"));
    const std::string command =
        fmt::format("{} '{}' '{}'", LIST_SVG, (folder / "a.svg").string(), (folder / "a.txt").string());
    EXPECT_EQ(std::system(command.c_str()), 0);
    std::istringstream rows(read_file(folder / "a.txt", 1U << 24U));
    std::vector<SvgItem> items;
    for (SvgItem item; std::getline(rows, item.kind, '\t');) {
        std::getline(std::getline(rows, item.detail, '\t'), item.content);
        items.push_back(item);
    }
    return items;
}

std::vector<Vec2> pairs_in(std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::istringstream numbers(text);
    std::vector<Vec2> points;
    for (Vec2 point; numbers >> point.x >> point.y;) points.push_back(point);
    return points;
}

Vec2 place_of_text(const std::vector<SvgItem>& items, std::string_view text) {
    const auto found = std::ranges::find(items, text, &SvgItem::content);
    EXPECT_NE(found, items.end()) << text;
    return found == items.end() ? Vec2{} : pairs_in(found->detail).at(0);
}

double known_curve(double seconds) {
    return 0.003 * std::sin(pi * seconds / 2);
}

Graph known_graph() {
    Graph graph{.title = "A sine",
                .chart = {.y_title = "Displacement", .unit = "m", .x_title = "Time", .x_unit = "s", .curves = {{}}},
                .x = {0, 4},
                .y = {-0.004, 0.004},
                .legend = {{.name = "probe"}}};
    for (int n = 0; n <= 400; ++n) {
        graph.chart.x.push_back(n / 100.0);
        graph.chart.curves[0].values.push_back(known_curve(n / 100.0));
    }
    return graph;
}

/// The first and the last of `count` lines that are black for more than `least` pixels.
template <class Grey>
Range black_lines(int count, int length, int least, Grey grey) {
    Range found{infinity, -infinity};
    for (int n = 0; n < count; ++n) {
        int black = 0;
        for (int k = 0; k < length; k += 8) black += grey(n, k) < 20 ? 8 : 0;
        if (black > least) found = {std::min(found.low, n + 1.0), 1.0 * n};  // the middles of lines 2 pixels wide
    }
    return found;
}

TEST_F(Printing, ACurveLiesInThePngWhereTheAxesSay) {
    const TempDir folder;
    Graph graph = known_graph();
    graph.tank = Image{1920, 40, std::vector<std::uint8_t>(std::size_t{4} * 1920 * 40, 100)};
    save_graph(folder / "a.PNG", graph);
    const Image page = read_image(folder / "a.PNG");
    ASSERT_EQ(page.width, 1920);
    EXPECT_NEAR(grey_at(page, 0, page.height - 1), 255, 0.01);
    const Range across = black_lines(page.width, page.height, 500, [&](int x, int y) { return grey_at(page, x, y); });
    const Range down = black_lines(page.height, page.width, 1400, [&](int y, int x) { return grey_at(page, x, y); });
    ASSERT_GT(across.high - across.low, 1500);
    int tank_rows = 0;
    for (int y = 0; y < down.low; ++y) tank_rows += std::abs(grey_at(page, 0, y) - 100) < 1 ? 1 : 0;
    EXPECT_EQ(tank_rows, 40);

    for (const double seconds : {0.3, 0.9, 1.6, 2.7, 3.1, 3.8}) {
        const auto x = static_cast<int>(std::lerp(across.low, across.high, seconds / 4));
        double sum = 0;
        double weight = 0;
        for (int y = static_cast<int>(down.low) + 3; y < down.high - 3; ++y) {
            const double ink = std::max(140 - grey_at(page, x, y), 0.0);  // darker than the grid
            sum += ink * (y + 0.5);
            weight += ink;
        }
        const double value = known_curve(4 * (x + 0.5 - across.low) / (across.high - across.low));
        EXPECT_NEAR(sum / weight, std::lerp(down.high, down.low, (value + 0.004) / 0.008), 0.5) << seconds;
    }
}

TEST_F(Printing, AnSvgHasAxesWithUnitsAndKeepsUsersTextAsText) {
    Graph graph = known_graph();
    graph.title = "</text><b> & \"q\" ]]>";
    graph.legend = {{.name = "a\x01<é>\xEF\xBF\xBF", .reading = "1 Hz"}};
    graph.tank = Image{1920, 2, std::vector<std::uint8_t>(std::size_t{4} * 1920 * 2, 255)};
    graph.tank->rgba[1] = 7;
    const std::vector<SvgItem> items = saved_as_svg(graph);
    for (const char* text : {graph.title.c_str(), "a <é>\uFFFD: 1 Hz", "Time (s)", "Displacement (mm)"})
        EXPECT_THAT(items, testing::Contains(testing::Field(&SvgItem::content, text)));

    // The crest is 3 mm high at 1 s, and the trough as deep at 3 s.
    const std::vector<Vec2> curve = pairs_in(std::ranges::find(items, "line", &SvgItem::kind)->content);
    const Vec2 crest = curve.at(100);
    const Vec2 trough = curve.at(300);
    EXPECT_NEAR(crest.x, place_of_text(items, "1.0").x, 0.11);
    EXPECT_NEAR(trough.x, place_of_text(items, "3.0").x, 0.11);
    EXPECT_NEAR(trough.y - crest.y, place_of_text(items, "−3").y - place_of_text(items, "3").y, 0.21);
    EXPECT_NEAR(crest.y, place_of_text(items, "3").y - 13.5, 1) << "the baseline is under the middle of the digits";

    ASSERT_EQ(items.back().kind, "image");
    EXPECT_EQ(decode_image(data_bytes(items.back().content), "the tank").rgba, graph.tank->rgba);
}

TEST_F(Printing, CurvesDifferWithoutTheirColours) {
    Graph graph = known_graph();
    const std::vector<double> values = graph.chart.curves[0].values;
    graph.chart.curves = {{"a", values, 4}, {"b", values, 1}, {"c", values, 2}, {"theory", values, 4, true}};
    graph.legend = {{.name = "a", .color = 4},
                    {.name = "b", .color = 1},
                    {.name = "c", .color = 2},
                    {.name = "Theory", .predicted = true}};
    std::vector<std::string> dashes;
    for (const SvgItem& item : saved_as_svg(graph)) {
        if (item.kind == "line") dashes.push_back(item.detail);
    }
    ASSERT_EQ(dashes.size(), 8U);
    EXPECT_EQ(dashes[0], "");
    EXPECT_EQ(std::set(dashes.begin(), dashes.end()).size(), 4U);
    EXPECT_TRUE(std::equal(dashes.begin(), dashes.begin() + 4, dashes.begin() + 4)) << "the legend has the same";
}

TEST_F(Printing, ASpectrumLabelsEveryPeakWhereItIs) {
    const Scene scene{.probes = {{.name = "ear"}}};
    const std::vector<Peak> tones{{1.13, 1}, {1.71, 0.06}, {2.24, 0.5}, {2.31, 0.45}, {2.38, 0.55}, {3.77, 0.2}};
    ProbeLog log;
    log.follow(scene.probes);
    for (int n = 0; n < 2000; ++n) {
        double u = 0;
        for (const Peak& tone : tones) u += tone.height * std::sin(2 * pi * tone.place * n / 20);
        log.add(n / 20.0, std::array{static_cast<float>(u)});
    }
    const Findings findings = spectrum_findings(scene, log, std::array{PlottedProbe{0, 0}}, {0, 100}, 1e-3);
    EXPECT_EQ(findings.chart.dots.size(), tones.size());
    const std::vector<SvgItem> items = saved_as_svg({.chart = findings.chart, .x = {0, 4}, .y = {0, 1.3}});
    const double two = place_of_text(items, "2.0").x;
    const double per_hertz = place_of_text(items, "3.0").x - two;
    std::vector<Vec2> labels;
    for (const Peak& tone : tones) {
        const Vec2 at = place_of_text(items, fmt::format("{:.2f}", tone.place));
        EXPECT_NEAR(2 + (at.x - two) / per_hertz, tone.place, 0.16);
        // A label is about 75 by 37 pixels.
        for (const Vec2 other : labels) EXPECT_TRUE(std::abs(at.x - other.x) > 75 || std::abs(at.y - other.y) > 37);
        labels.push_back(at);
    }
}

TEST_F(Printing, ASoundOfOnePascalReads94Decibels) {
    const Scene scene{.tank = {.wave = WaveType::sound}, .probes = {{.name = "ear"}}};
    ProbeLog log;
    log.follow(scene.probes);
    for (int n = 0; n < 400; ++n)
        log.add(n / 1e3, std::array{static_cast<float>(std::sqrt(2) * std::sin(2 * pi * 0.1 * n))});
    const Chart chart = spectrum_findings(scene, log, std::array{PlottedProbe{0, 0}}, {0, 1}, 1e-3).chart;
    const std::vector<SvgItem> items =
        saved_as_svg({.chart = chart, .x = {60, 140}, .y = {0, 100}, .in_decibels = true});
    const std::vector<Vec2> curve = pairs_in(std::ranges::find(items, "line", &SvgItem::kind)->content);
    const double zero = place_of_text(items, "0").y - 13.5;
    const double per_decibel = (place_of_text(items, "0").y - place_of_text(items, "50").y) / 50;
    EXPECT_NEAR((zero - std::ranges::min(curve, {}, &Vec2::y).y) / per_decibel, 93.98, 0.15);
    EXPECT_THAT(items, testing::Contains(testing::Field(&SvgItem::content, "Amplitude (dB SPL)")));
}

TEST_F(Printing, APolarPlotPointsTheRightWayAndLeavesItsGapBlank) {
    // A lobe of cos(θ − 60°), which has half its power 45° to each side, and nothing below the x axis.
    FarField field{.frequency = 1};
    for (int degrees = -180; degrees <= 180; ++degrees) {
        field.angles.push_back(degrees);
        field.values.emplace_back(0, degrees < 0 ? NAN : std::max(2 * std::cos((degrees - 60) * pi / 180), 0.0));
    }
    const Response response = response_of({}, field);
    EXPECT_EQ(response.summary, "Strongest at 60°, 90.0° wide at half power.");
    EXPECT_EQ(response.table.at(3).values.at(240), 90);
    for (const bool in_decibels : {false, true}) {
        const Range heights = in_decibels ? Range{-40, 0} : Range{0, 2};
        const std::vector<SvgItem> items = saved_as_svg(
            {.chart = response.findings.chart, .x = {-180, 180}, .y = heights, .in_decibels = in_decibels});
        const std::vector<Vec2> lobe = pairs_in(items.back().content);
        ASSERT_EQ(lobe.size(), 181U);
        const Vec2 middle = lobe.back();
        EXPECT_NEAR(middle.x, place_of_text(items, "90°").x, 0.11);
        const Vec2 tip = lobe[60] - middle;
        EXPECT_NEAR(std::atan2(-tip.y, tip.x), pi / 3, 1e-3);
        EXPECT_NEAR(length(lobe[120] - middle) / length(tip), in_decibels ? 1 - 6.02 / 40 : 0.5, 1e-3);
    }
}

TEST_F(Printing, AGatherHasTimeAcrossAndPlacesUpwards) {
    // Of four points, only the last hears anything: a crest in the first second of four.
    const Scene scene{.probes = {{.name = "row", .shape = ProbeShape::line, .to = {3, 0}, .count = 4}}};
    ProbeLog log;
    log.follow(scene.probes);
    for (int n = 0; n <= 400; ++n) log.add(n / 100.0, std::array{0.0F, 0.0F, 0.0F, n < 100 ? 1.0F : 0.0F});
    Graph graph{.chart = gather_chart(scene, log, 0, 4, Range{0, 4}), .x = {0, 4}, .y = {-1, 1}};
    graph.chart.palette = Colormap::gray;
    const TempDir folder;
    save_graph(folder / "a.png", graph);
    const Image page = read_image(folder / "a.png");
    const std::vector<SvgItem> items = saved_as_svg(graph);
    const Range across = black_lines(page.width, page.height, 500, [&](int x, int y) { return grey_at(page, x, y); });
    const Range down = black_lines(page.height, page.width, 1200, [&](int y, int x) { return grey_at(page, x, y); });
    const auto grey = [&](double share, int point) {
        return grey_at(page, static_cast<int>(std::lerp(across.low, across.high, share)),
                       static_cast<int>(std::lerp(down.high, down.low, (point + 0.5) / 4)));
    };
    EXPECT_GT(grey(0.2, 3), grey(0.2, 2) + 80);
    EXPECT_NEAR(grey(0.3, 3), grey(0.2, 2), 1);
    for (const char* text : {"Distance along the line (m)", "Displacement (m)"})
        EXPECT_THAT(items, testing::Contains(testing::Field(&SvgItem::content, text)));
    const Image picture = decode_image(data_bytes(items.back().content), "the gather");
    EXPECT_GT(grey_at(picture, 0, 0), grey_at(picture, 0, picture.height - 1) + 80);
}

TEST(Comparison, ADifferenceOfZeroHasNoSign) {
    const auto difference = [](double measured) {
        return Comparison::of("", {.predicted = 3.5, .measured = Peak{measured, 1}}, 3.5, "Hz").difference;
    };
    EXPECT_THAT(difference(3.499), testing::StartsWith("0.0"));
    EXPECT_THAT(difference(3.535), testing::StartsWith("+1.0"));
}

TEST(PrintedTank, GetsLighterAllTheWayFromTroughToCrest) {
    const View view = printed_view({});
    double before = 0.3;  // well above a wall's black
    for (int n = -4; n <= 4; ++n) {
        const Color color = colormap_color(view.colormap, n / 4.0);
        const double grey = 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue;
        EXPECT_GT(grey, std::exchange(before, grey) + 0.015) << n;
    }
}

TEST(TraceSpan, IsOneRepeatOfAPulseAndManyOfAQuickTrain) {
    Scene scene{.sources = {{.signal = Signal::ricker, .repeat = 12}}};
    EXPECT_EQ(natural_span(scene), 12);
    scene.sources[0].repeat = 3;
    EXPECT_EQ(natural_span(scene), 12);
    scene.sources[0].signal = Signal::sine;
    EXPECT_EQ(natural_span(scene), 16);
}

}  // namespace
}  // namespace wavetank
