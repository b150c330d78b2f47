#include "io/sound.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "io/audio.hpp"
#include "io/bytes.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_sound_file = 256U << 20U;

using HeadingTest = std::function<bool(std::string_view)>;

std::optional<std::size_t> column_headed(const Csv& csv, const HeadingTest& matches, std::string_view key) {
    for (const CsvRow& row : csv.headings()) {
        const auto found = std::ranges::find_if(row.cells, matches);
        if (found == row.cells.end()) continue;
        if (!key.empty() && std::ranges::count_if(row.cells, matches) > 1)
            csv.refuse(row.line,
                       fmt::format("two columns are called {}; set {} to the number of one", cited(*found), key));
        return found - row.cells.begin();
    }
    return std::nullopt;
}

std::size_t column_called(const Csv& csv, std::string_view name, std::string_view key) {
    const auto exactly = [&](std::string_view cell) { return cell == name; };
    const auto loosely = [&](std::string_view cell) { return lower(cell) == lower(name); };
    const auto before_unit = [&](std::string_view cell) {
        return loosely(trim(cell.substr(0, cell.find_first_of("(["))));
    };
    for (const HeadingTest& matches : std::array<HeadingTest, 3>{exactly, loosely, before_unit}) {
        if (const auto column = column_headed(csv, matches, key)) return *column;
    }
    const double number = parse_number(name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(csv.width()) && number == std::floor(number)) {
        return static_cast<std::size_t>(number) - 1;
    }
    std::string names;
    for (std::size_t n = 0; !csv.headings().empty() && n < std::min<std::size_t>(csv.width(), 12); ++n) {
        names += cited(csv.headings().front().cell(n)) + ", ";
    }
    csv.refuse(0, fmt::format("there is no column {}; set {} to {}{}a number from 1 to {}", cited(name), key, names,
                              names.empty() ? "" : "or ", csv.width()));
}

/// A column that creeps never falls, but repeats some values, as times do that were rounded for printing.
enum class Trend { none, creeps, rises, counts };

Trend trend_of(const Csv& csv, std::size_t column) {
    std::optional<double> last;
    std::array<std::size_t, 3> steps{};  // all, upwards, and by one between whole numbers
    bool falls = false;
    csv.for_each_row([&](const CsvRow& row) {
        const std::optional<double> value = cell_number(row.cell(column));
        if (!value) return;
        if (const std::optional<double> before = std::exchange(last, value)) {
            falls = falls || *value < *before;
            ++steps[0];
            steps[1] += *value > *before ? 1 : 0;
            steps[2] += *value == std::floor(*before) + 1 ? 1 : 0;
        }
    });
    if (falls || steps[1] == 0) return Trend::none;
    if (steps[1] < steps[0]) return Trend::creeps;
    return steps[2] == steps[0] ? Trend::counts : Trend::rises;
}

/// In seconds, if the column's headings give it: after the word for time, in brackets, or in a row of its own.
std::optional<double> headed_unit(const Csv& csv, std::size_t column) {
    constexpr auto units = std::to_array<std::pair<std::string_view, double>>({{"s", 1},
                                                                               {"sec", 1},
                                                                               {"secs", 1},
                                                                               {"second", 1},
                                                                               {"seconds", 1},
                                                                               {"ms", 1e-3},
                                                                               {"msec", 1e-3},
                                                                               {"milliseconds", 1e-3},
                                                                               {"us", 1e-6},
                                                                               {"\u00b5s", 1e-6},
                                                                               {"\u03bcs", 1e-6},
                                                                               {"microseconds", 1e-6},
                                                                               {"ns", 1e-9},
                                                                               {"min", 60},
                                                                               {"h", 3600}});
    std::optional<double> seconds;
    bool named = false;
    for (const CsvRow& row : csv.headings()) {
        std::string unit = lower(row.cell(column));
        const bool is_name = is_time_heading(unit) || &row == &csv.headings().front();
        const bool strict = named || is_time_heading(unit) || unit.find_first_of("([") != std::string::npos;
        named = is_time_heading(unit);
        const auto find = [&] { return std::ranges::find(units, unit, &std::pair<std::string_view, double>::first); };
        if (is_name && find() == units.end()) unit.erase(0, unit.find_first_of(named ? " \n_([/," : "_([/"));
        if (unit.starts_with(" in ")) unit.erase(0, 4);
        std::erase_if(unit, [](char c) { return std::string_view(" \n_([/)],-").find(c) != std::string_view::npos; });
        if (find() != units.end()) {
            seconds = find()->second;
        } else if (strict && !unit.empty()) {
            csv.refuse(row.line, fmt::format("the time's unit {} is unknown; set time_unit to its length in seconds, "
                                             "or give a sample_rate",
                                             cited(unit)));
        }
    }
    return seconds;
}

/// Times that have no unit are in seconds, unless something in the file casts doubt on that.
void refuse_doubtful_seconds(const Csv& csv, std::size_t column, bool named) {
    constexpr std::string_view mend = "set time_unit to the length of its unit in seconds, or give a sample_rate";
    constexpr auto units = std::to_array<std::string_view>({"ms", "msec", "millisecond", "milliseconds", "us",
                                                            "\u00b5s", "\u03bcs", "microsecond", "microseconds", "ns",
                                                            "nanoseconds", "minutes", "hours", "days", "ticks"});
    constexpr auto rates = std::to_array<std::string_view>(
        {"rate", "samplerate", "hz", "khz", "mhz", "fs", "dt", "interval", "increment", "timebase", "samples"});
    const bool counts = trend_of(csv, column) == Trend::counts;
    for (const CsvRow& note : csv.notes()) {
        if (named && std::ranges::count(csv.headings(), note.line, &CsvRow::line) > 0) continue;
        if (!mentions(note, units) && !(counts && mentions(note, rates))) continue;
        csv.refuse(note.line,
                   fmt::format("after {}, column {} may not be in seconds; {}", cited(note), column + 1, mend));
    }
    if (counts && !named)
        csv.refuse(csv.first_line(), fmt::format("column {} may count samples or seconds; {}", column + 1, mend));
}

/// Headings say what the columns hold. Without them, only the lines above can, so those must not be passed over.
void refuse_unapplied_scale(const Csv& csv) {
    constexpr auto words = std::to_array<std::string_view>({"scale", "gain", "factor", "multiplier", "offset", "db"});
    constexpr std::array<std::string_view, 1> harmless{"linear"};
    if (!csv.headings().empty() && csv.width() > 1) return;
    for (const CsvRow& note : csv.notes()) {
        const bool numbered =
            fmt::to_string(fmt::join(note.cells, "")).find_first_of("0123456789") != std::string::npos;
        if (!numbered || !mentions(note, words) || mentions(note, harmless)) continue;
        csv.refuse(note.line,
                   fmt::format("{} may change what the numbers mean; set skip_lines = {}, and give any factor "
                               "as the amplitude",
                               cited(note), csv.notes().back().line));
    }
}

struct SignalColumns {
    std::optional<std::size_t> time;
    bool time_is_named = false;  ///< by its heading or by the user
    std::size_t values = 0;
};

/// The first column after the time, or else the first of all.
std::size_t default_column(const Csv& csv, const SignalColumns& columns) {
    const std::vector<std::size_t>& numbers = csv.number_columns();
    const auto after = std::ranges::find_if(numbers, [&](std::size_t column) { return column > columns.time; });
    if (numbers.size() == 1 && numbers[0] == columns.time)
        csv.refuse(0, "there is a column of times, but none of plain numbers to play");
    if (after == numbers.end()) return numbers[0];
    const bool has_times = columns.time && std::ranges::count(numbers, *columns.time) > 0 &&
                           (columns.time_is_named || trend_of(csv, *columns.time) == Trend::rises);
    if (!has_times && after + 1 != numbers.end() && trend_of(csv, *after) != Trend::none) {
        csv.refuse(csv.first_line(), fmt::format("column {} rises, so it may be the time or the signal; set column, "
                                                 "and time_column or sample_rate",
                                                 *after + 1));
    }
    // A column that ends early is not among the number columns, but must not be passed over in silence.
    if (!columns.time || *columns.time + 1 == *after) return *after;
    csv.for_each_row([&](const CsvRow& row) {
        for (std::size_t column = *columns.time + 1; column < *after; ++column) {
            if (!cell_number(row.cell(column))) continue;
            csv.refuse(row.line, fmt::format("column {} has numbers in only some rows; set column to the one to play",
                                             column + 1));
        }
    });
    return *after;
}

SignalColumns signal_columns(const Csv& csv, const SignalOptions& options) {
    const std::size_t first = csv.number_columns().front();
    SignalColumns columns;
    if (!options.time_column.empty()) {
        columns.time = column_called(csv, trim(options.time_column), "time_column");
    } else if (csv.width() > 1) {
        columns.time = column_headed(csv, is_time_heading, "");
    }
    columns.time_is_named = columns.time.has_value();
    // A first column that rises is the time if no heading calls it something else. One that counts is never the signal.
    const Trend trend = columns.time || csv.number_columns().size() == 1 ? Trend::none : trend_of(csv, first);
    const bool may_be_time = csv.headings().empty() || options.time_unit > 0;
    if (trend == Trend::counts || (trend == Trend::rises && may_be_time)) columns.time = first;
    if (trim(options.column).empty()) {
        columns.values = default_column(csv, columns);
    } else {
        columns.values = column_called(csv, trim(options.column), "column");
    }
    if (columns.values != columns.time) return columns;
    if (columns.time_is_named)
        csv.refuse(0,
                   fmt::format("column {} is the time; columns count from 1, so choose another", columns.values + 1));
    return {.values = columns.values};
}

/// Sets the rate, and the times if they are uneven.
void read_times(const Csv& csv, const SignalColumns& columns, double unit, Samples& samples) {
    if (!columns.time) {
        csv.refuse(csv.notes().empty() ? csv.first_line() : csv.notes().back().line,
                   csv.number_columns().size() == 1
                       ? "there is no column of times, so the source needs a sample_rate"
                       : "no column is headed time; set time_column to the one that is, or give a sample_rate");
    }
    if (unit == 0) unit = headed_unit(csv, *columns.time).value_or(0);
    if (unit == 0) refuse_doubtful_seconds(csv, *columns.time, columns.time_is_named);
    std::vector<double>& times = samples.times;
    csv.for_each_row([&](const CsvRow& row) {
        const double time = csv.number(row, *columns.time);
        if (!times.empty() && time <= times.back()) {
            csv.refuse(row.line, fmt::format("the time {} is not after {}; times must rise, so sort the rows, save "
                                             "more decimals, or give a sample_rate",
                                             time, times.back()));
        }
        times.push_back(time);
    });
    if (times.size() < 2) csv.refuse(0, "a signal needs at least two rows");
    const double start = times.front();
    for (double& time : times) time = (time - start) * (unit == 0 ? 1 : unit);
    samples.rate = static_cast<double>(times.size() - 1) / times.back();
    if (!std::isfinite(samples.rate)) csv.refuse(0, "the times are too close together");
    // Even times are a little uneven once they are rounded for printing.
    double place = 0;
    if (std::ranges::all_of(times, [&](double time) { return std::abs(time * samples.rate - place++) < 0.05; })) {
        times = {};
    }
}

}  // namespace

Samples read_signal(const std::filesystem::path& path, const SignalOptions& options) {
    const std::string bytes = read_file(path, largest_sound_file);
    if (is_audio(bytes)) return decode_audio(bytes, path.string(), trim(options.column));
    if (holds_at(bytes, 4, "ftyp") || bytes.starts_with("\x93NUMPY") || bytes.starts_with("PK\3\4")) {
        throw InputError(fmt::format("{}: a signal is a WAV, MP3, FLAC, Ogg, AIFF or CSV file; save it as one of those",
                                     path.string()));
    }
    const Csv csv(bytes, path.string(), Csv::Pairs::unknown, options.skip_lines);
    refuse_unapplied_scale(csv);
    const SignalColumns columns = signal_columns(csv, options);
    Samples samples;
    csv.for_each_row(
        [&](const CsvRow& row) { samples.values.push_back(static_cast<float>(csv.number(row, columns.values))); });
    if (options.timed) read_times(csv, columns, options.time_unit, samples);
    return samples;
}

}  // namespace wavetank
