#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "color/colormap.hpp"
#include "io/table.hpp"
#include "measure/peaks.hpp"
#include "scene/schema/param.hpp"
#include "scene/wave_kind.hpp"

// What the plots show, without how it is drawn.
namespace wavetank {

struct Curve {
    std::string name;            ///< also its column in a file
    std::vector<double> values;  ///< one for each x, and NaN where there is none
    std::size_t color = 0;
    bool predicted = false;
    bool finer = false;  ///< the same measurement on a finer grid
};

/// How a chart's values read as levels.
struct Decibels {
    double per_decade = 20;
    double zero = 1;    ///< the value that is 0 dB
    double depth = 80;  ///< the most that an axis spans by itself
    std::string_view unit = "dB";

    /// Far below any axis for a value that is not positive.
    [[nodiscard]] double level(double value) const;
};

/// The traces of an array of probes side by side, as a picture whose colours are the chart's values.
struct Gather {
    std::string title;  ///< of the places
    std::string unit;
    Range places;  ///< from the bottom edge to the top one
    Range times;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<float> values;  ///< row by row from the bottom, and NaN where there is none

    /// NaN outside it.
    [[nodiscard]] double at(double time, double place) const;
};

struct Chart {
    std::string key;  ///< names the widget and its file
    std::string title;
    std::string y_title;
    std::string unit;
    std::string x_column;
    std::string x_title;
    std::string x_unit;
    std::vector<double> x;  ///< rising
    std::vector<Curve> curves;
    Range home{0, 1};    ///< what is shown until the user zooms
    Range limits{0, 1};  ///< how far they may go
    double origin = 0;   ///< a zoom is kept relative to this, so that a trace goes on scrolling
    bool two_sided = false;
    double least_top = 0;
    std::vector<double> marks;             ///< predicted places
    std::vector<Peak> dots;                ///< measured peaks
    bool labels_dots = false;              ///< with their places
    std::shared_ptr<const Chart> earlier;  ///< lies behind it, on a scale of its own
    std::vector<std::uint32_t> fringes;    ///< the colours of a lit screen, evenly spread over x
    std::string note;                      ///< why there is nothing to see
    std::optional<Decibels> decibels;      ///< if it can be shown so
    bool polar = false;                    ///< x is an angle in degrees
    std::shared_ptr<const Gather> gather;  ///< in place of curves
    Palette palette = Colormap::balance;   ///< of the gather

    [[nodiscard]] std::vector<Column> columns() const;
};

/// An entry of the legend, with the numbers that are read out beside it.
struct Caption {
    std::string name;
    std::size_t color = 0;
    bool predicted = false;
    std::string reading;
    std::string comparison;
    std::string difference;   ///< from theory, in words
    std::string level;        ///< of a sound
    std::string warning;      ///< why it can read nothing
    std::vector<Peak> peaks;  ///< the clear ones of a spectrum
    bool finer = false;
};

/// A prediction beside its measurement, ready to be shown.
struct Comparison {
    std::string subject;
    Match match;
    std::string predicted;
    std::string measured;
    std::string difference;

    /// `scale` is a typical size of such values. For one far below it, the difference is not given as a percentage.
    static Comparison of(std::string subject, const Match& match, double scale, std::string_view unit);
};

/// What an instrument has found: its main chart, and the numbers from it.
struct Findings {
    Chart chart;
    std::vector<Caption> captions;
    std::vector<Comparison> comparisons;
    std::string complaint;  ///< why a prediction could not be worked out

    /// Says that the wave is settling, in place of each difference from theory.
    void withhold_differences();
};

/// How files and their columns call u. The height of water is a displacement there.
std::string file_name_of(const Quantity& u);
/// In dB SPL, from the mean of the squared pressure.
std::string format_sound_level(double mean_square);
/// With enough digits to distinguish values that are `resolution` apart.
std::string format_to_within(double value, double resolution);
/// With four digits, for a value of about the size of `scale`, and its unit with the prefix that suits that.
std::string format_reading(double value, double scale, std::string_view unit);

}  // namespace wavetank
