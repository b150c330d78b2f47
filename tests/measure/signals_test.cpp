#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>

#include "measure/chord.hpp"
#include "measure/probe_log.hpp"
#include "measure/spectrum.hpp"

namespace wavetank {
namespace {

struct Samples {
    std::vector<double> times;
    std::vector<float> values;

    void extend(double until, double dt, const std::function<double(double)>& signal) {
        while (times.empty() || times.back() < until) {
            times.push_back(times.empty() ? 0 : times.back() + dt);
            values.push_back(static_cast<float>(signal(times.back())));
        }
    }
};

TEST(Spectrum, FindsASineBetweenBinsEvenIfTheStepChanges) {
    for (const double frequency : {1.0, 1.2345, 2.06, 3.333}) {
        for (const double later_dt : {0.02, 0.007}) {
            const auto signal = [&](double t) { return 5 + 0.3 * std::sin(2 * pi * frequency * t + 1); };
            Samples samples;
            samples.extend(5, 0.02, signal);
            samples.extend(12, later_dt, signal);
            const Spectrum spectrum = spectrum_of(samples.times, samples.values);
            ASSERT_EQ(spectrum.peaks.size(), 1U);
            EXPECT_NEAR(spectrum.peaks[0].place, frequency, 2e-4 * frequency);
            EXPECT_NEAR(spectrum.peaks[0].height, 0.3, 1e-3);
        }
    }
}

TEST(Spectrum, StillWaterAndShortTracesHaveNoPeak) {
    Samples samples;
    samples.extend(0.1, 0.02, [](double) { return 0; });
    EXPECT_TRUE(spectrum_of(samples.times, samples.values).frequencies.empty());
    samples.extend(5, 0.02, [](double) { return 0; });
    EXPECT_TRUE(spectrum_of(samples.times, samples.values).peaks.empty());
}

TEST(Peaks, APeakAnswersToOnePrediction) {
    const std::vector<double> predicted{1, 1.3, NAN, 5};
    const std::vector<Peak> peaks{{1.1, 1}, {4.9, 1}};
    const std::vector<Match> matches = match_peaks(predicted, peaks);
    ASSERT_EQ(matches.size(), 3U);
    EXPECT_EQ(matches[0].measured.value().place, 1.1);
    EXPECT_FALSE(matches[1].measured);
    EXPECT_EQ(matches[2].measured.value().place, 4.9);
}

TEST(ProbeLog, IsBoundedAndFollowsProbes) {
    ProbeLog log;
    log.follow(std::vector<Probe>{{"a", {1, 1}}, {"b", {2, 2}}});
    const int rows = 3 * ProbeLog::most_rows / 2;
    for (int n = 0; n < rows; ++n) log.add(n, std::array{1.0F, static_cast<float>(n)});
    EXPECT_LE(log.all().count, ProbeLog::most_rows);
    log.follow(std::vector<Probe>{{"new", {3, 3}}, {"b, renamed", {2, 2}}});
    const ProbeLog::Rows last = log.between(rows - 10, infinity);
    EXPECT_EQ(log.times(last).front(), rows - 11);
    EXPECT_EQ(log.values(1, last).front(), rows - 11);
    EXPECT_TRUE(std::isnan(log.values(0, last).back()));
}

TEST(ProbeLog, KeepsAnArrayThatMovesAndForgetsOneWithOtherPoints) {
    std::vector<Probe> probes{{.name = "ring", .shape = ProbeShape::ring, .count = 3}, {.name = "a"}};
    ProbeLog log;
    log.follow(probes);
    log.add(0, std::array{1.0F, 2.0F, 3.0F, 4.0F});
    probes[0].radius = 1;
    log.follow(probes);
    EXPECT_EQ(log.values(0, log.all(), 2).front(), 3);
    probes[0].count = 2;
    log.follow(probes);
    EXPECT_TRUE(std::isnan(log.values(0, log.all(), 1).front()));
    EXPECT_EQ(log.values(1, log.all()).front(), 4);
}

TEST(Listening, KeepsIntervalsAndFadesWithTheWave) {
    const auto drum = [](double t) {
        return std::exp(-t / 40) * (std::sin(2 * pi * 0.5 * t) + 0.5 * std::sin(2 * pi * 0.797 * t));
    };
    Samples samples;
    samples.extend(30, 0.05, drum);
    Ear ear;
    Chord chord;
    const std::vector<Peak> first = ear.notes(samples.times, samples.values);
    chord.play(first);
    Samples sound;
    sound.extend(0.5, 1.0 / Chord::rate, [](double) { return 0; });
    chord.fill(sound.values);
    const std::vector<Peak> heard = spectrum_of(sound.times, sound.values).peaks;
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_NEAR(heard[0].place, 0.5 * 512, 0.5);
    EXPECT_NEAR(heard[1].place, 0.797 * 512, 0.5);
    EXPECT_NEAR(heard[1].height / heard[0].height, 0.5, 0.01);
    samples.extend(70, 0.05, drum);
    EXPECT_NEAR(ear.notes(samples.times, samples.values).at(0).height / first[0].height, std::exp(-1), 0.04);
}

}  // namespace
}  // namespace wavetank
