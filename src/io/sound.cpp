#include "io/sound.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>

#include "io/audio.hpp"
#include "io/bytes.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_sound_file = 256U << 20U;
constexpr std::string_view time_advice = "set time_unit to the length of its unit in seconds, or give a sample_rate";

std::size_t column_called(const Csv& csv, std::string_view name, std::string_view key) {
    // First exactly, then in any letter case, and then without a unit.
    for (const int laxity : {0, 1, 2}) {
        const auto matches = [&](std::string_view cell) {
            if (laxity == 2) cell = trim(cell.substr(0, cell.find_first_of("([")));
            return laxity == 0 ? cell == name : lower(cell) == lower(name);
        };
        for (const CsvRow& row : csv.headings()) {
            const auto count = std::ranges::count_if(row.cells, matches);
            if (count == 1) return std::ranges::find_if(row.cells, matches) - row.cells.begin();
            if (count > 1)
                csv.refuse(row.line, "two columns are called {}; set {} to the number of one", cited(name), key);
        }
    }
    const double number = parse_number(name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(csv.width()) && number == std::floor(number))
        return static_cast<std::size_t>(number) - 1;
    std::string names;
    for (std::size_t n = 0; !csv.headings().empty() && n < std::min<std::size_t>(csv.width(), 12); ++n)
        names += cited(csv.headings().front().cell(n)) + ", ";
    csv.refuse(0, "there is no column {}; set {} to {}{}a number from 1 to {}", cited(name), key, names,
               names.empty() ? "" : "or ", csv.width());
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

/// A unit's length in seconds, or 0.
double seconds_in(std::string_view unit) {
    const auto is = [&](std::initializer_list<std::string_view> names) { return std::ranges::count(names, unit) > 0; };
    if (is({"s", "sec", "secs", "second", "seconds"})) return 1;
    if (is({"ms", "msec", "milliseconds"})) return 1e-3;
    if (is({"us", "\u00b5s", "\u03bcs", "microseconds"})) return 1e-6;
    if (is({"ns"})) return 1e-9;
    if (is({"min"})) return 60;
    return is({"h"}) ? 3600 : 0;
}

/// In seconds, or 0. The headings may give it after the word for time, in brackets, or in a row of its own.
double headed_unit(const Csv& csv, std::size_t column) {
    double seconds = 0;
    bool named = false;
    for (const CsvRow& row : csv.headings()) {
        std::string unit = lower(row.cell(column));
        const bool strict = named || is_time_heading(unit) || unit.find_first_of("([") != std::string::npos;
        named = is_time_heading(unit);
        if ((named || &row == &csv.headings().front()) && seconds_in(unit) == 0)
            unit.erase(0, unit.find_first_of(named ? " \n_([/," : "_([/"));
        if (unit.starts_with(" in ")) unit.erase(0, 4);
        std::erase_if(unit, [](char c) { return std::string_view(" \n_([/)],-").find(c) != std::string_view::npos; });
        if (seconds_in(unit) > 0) {
            seconds = seconds_in(unit);
        } else if (strict && !unit.empty()) {
            csv.refuse(row.line, "the time's unit {} is unknown; {}", cited(unit), time_advice);
        }
    }
    return seconds;
}

/// Times without a unit are in seconds. Refuses what speaks against that, and returns a warning of what might.
std::string judge_seconds(const Csv& csv, std::size_t column, bool named, const std::vector<double>& times) {
    const auto is_integer = [](double time) { return time == std::floor(time); };
    const bool whole = std::ranges::all_of(times, is_integer);
    const bool counts = whole && times.back() - times.front() < static_cast<double>(times.size());
    const auto judge = [&](const CsvRow& row) {
        if (names_unit(row, {"ms", "msec", "milliseconds", "us", "\u00b5s", "\u03bcs", "microseconds", "ns"}) ||
            (counts && row.line <= csv.header_lines() && csv.is_setting(row, true)))
            csv.refuse(row.line, "after {}, column {} may not be in seconds; {}", cited(row.text), column + 1,
                       time_advice);
    };
    std::ranges::for_each(csv.notes(), judge);
    if (csv.number_columns().front() > 0) csv.for_each_row(judge);  // some instruments put settings beside the numbers
    if (counts && !named)
        csv.refuse(csv.first_line(), "column {} may count samples or seconds; {}", column + 1, time_advice);
    if (csv.notes().empty() && (!whole || times.size() < 3)) return {};
    const std::string doubt =
        csv.notes().empty() ? "these are whole numbers" : cited(csv.notes()[0].text) + " is passed over unread";
    return csv.message(
        csv.notes().empty() ? csv.first_line() : csv.notes()[0].line,
        "{}, and the times have no unit, so they are taken as seconds; set time_unit to confirm or change that", doubt);
}

/// Headings say what the columns hold. Without them only the notes can, so those must not be passed over in silence.
std::string judge_signal_notes(const Csv& csv) {
    if (csv.notes().empty() || (!csv.headings().empty() && csv.width() > 1)) return {};
    const auto doubt = [&](const CsvRow& note, std::string_view verdict) {
        return csv.message(note.line, "{} {}; set skip_lines = {}, and give any factor as the amplitude",
                           cited(note.text), verdict, csv.header_lines());
    };
    for (const CsvRow& note : csv.notes()) {
        if (csv.is_setting(note) || names_unit(note, {"dB"}))
            throw InputError(doubt(note, "may change what the numbers mean"));
    }
    return doubt(csv.notes().front(), "is passed over unread");
}

struct SignalColumns {
    std::optional<std::size_t> time;
    bool time_is_named = false;  ///< by its heading or by the user
    std::size_t values = 0;
};

/// The first column after the time, or else the first of all.
std::size_t default_column(const Csv& csv, const SignalColumns& columns, bool timed) {
    const std::vector<std::size_t>& numbers = csv.number_columns();
    const auto after = std::ranges::find_if(numbers, [&](std::size_t column) { return column > columns.time; });
    if (numbers.size() == 1 && numbers[0] == columns.time)
        csv.refuse(0, "there is a column of times, but none of plain numbers to play");
    if (after == numbers.end()) return numbers[0];
    const bool numeric = columns.time && std::ranges::count(numbers, *columns.time) > 0;
    const Trend trend = numeric ? trend_of(csv, *columns.time) : Trend::none;
    if (numeric && trend == Trend::none && !timed)
        csv.refuse(csv.first_line(), "column {} is called the time, but does not rise; set column, or skip_lines",
                   *columns.time + 1);
    const bool has_times = numeric && (columns.time_is_named || trend == Trend::rises);
    const bool clock = !csv.headings().empty() && is_time_heading(csv.headings().front().cell(*after));
    if ((!has_times || clock) && after + 1 != numbers.end() && trend_of(csv, *after) != Trend::none) {
        csv.refuse(csv.first_line(), "column {} rises, so it may be the time or the signal; set column{}", *after + 1,
                   has_times ? "" : ", and time_column or sample_rate");
    }
    // A column that ends early is not among the number columns, but must not be passed over in silence.
    if (!columns.time || *columns.time + 1 == *after) return *after;
    csv.for_each_row([&](const CsvRow& row) {
        for (std::size_t column = *columns.time + 1; column < *after; ++column) {
            if (cell_number(row.cell(column)))
                csv.refuse(row.line, "column {} has numbers in only some rows; set column to the one to play",
                           column + 1);
        }
    });
    return *after;
}

SignalColumns signal_columns(const Csv& csv, const SignalOptions& options) {
    const std::size_t first = csv.number_columns().front();
    SignalColumns columns;
    if (!options.time_column.empty()) columns.time = column_called(csv, trim(options.time_column), "time_column");
    for (const CsvRow& row : csv.headings()) {
        const auto time = std::ranges::find_if(row.cells, is_time_heading);
        if (!columns.time && csv.width() > 1 && time != row.cells.end()) columns.time = time - row.cells.begin();
    }
    columns.time_is_named = columns.time.has_value();
    // A first column that rises is the time if no heading calls it something else. One that counts is never the signal.
    const Trend trend = columns.time || csv.number_columns().size() == 1 ? Trend::none : trend_of(csv, first);
    const bool may_be_time = csv.headings().empty() || options.time_unit > 0;
    if (trend == Trend::counts || (trend == Trend::rises && may_be_time)) columns.time = first;
    const std::string_view name = trim(options.column);
    columns.values = name.empty() ? default_column(csv, columns, options.timed) : column_called(csv, name, "column");
    if (columns.values != columns.time) return columns;
    if (columns.time_is_named)
        csv.refuse(0, "column {} is the time; columns count from 1, so choose another", columns.values + 1);
    return {.values = columns.values};
}

/// Sets the rate, and the times if they are uneven.
void read_times(const Csv& csv, const SignalColumns& columns, double unit, Samples& samples) {
    const int line = csv.header_lines() > 0 ? csv.header_lines() : csv.first_line();
    if (!columns.time && csv.number_columns().size() == 1)
        csv.refuse(line, "there is no column of times, so the source needs a sample_rate");
    if (!columns.time)
        csv.refuse(line, "no column is headed time; set time_column to the one that is, or give a sample_rate");
    std::vector<double>& times = samples.times;
    csv.for_each_row([&](const CsvRow& row) {
        const double time = csv.number(row, *columns.time);
        if (!times.empty() && time <= times.back()) {
            csv.refuse(row.line,
                       "the time {} is not after {}; times must rise, so sort the rows, save more decimals, or give a "
                       "sample_rate",
                       time, times.back());
        }
        times.push_back(time);
    });
    if (times.size() < 2) csv.refuse(0, "a signal needs at least two rows");
    if (unit == 0) unit = headed_unit(csv, *columns.time);
    if (unit == 0) samples.warning = judge_seconds(csv, *columns.time, columns.time_is_named, times);
    const double start = times.front();
    for (double& time : times) time = (time - start) * (unit == 0 ? 1 : unit);
    samples.rate = static_cast<double>(times.size() - 1) / times.back();
    if (!std::isfinite(samples.rate)) csv.refuse(0, "the times are too close together");
    // Even times are a little uneven once they are rounded for printing.
    double place = 0;
    if (std::ranges::all_of(times, [&](double time) { return std::abs(time * samples.rate - place++) < 0.05; }))
        times = {};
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
    Samples samples{.warning = judge_signal_notes(csv)};
    const SignalColumns columns = signal_columns(csv, options);
    csv.for_each_row([&](const CsvRow& row) {
        // Headings such as ",0" must not pass for a sample.
        if (samples.values.empty() && csv.headings().empty()) std::ignore = csv.number(row, csv.number_columns()[0]);
        samples.values.push_back(static_cast<float>(csv.number(row, columns.values)));
    });
    const bool unchosen = trim(options.column).empty() && columns.values != csv.number_columns().back();
    if (unchosen && csv.headings().empty() && csv.width() > std::max<std::size_t>(samples.values.size(), 4))
        csv.refuse(
            csv.first_line(),
            "there are more columns than rows; a signal runs down a column, so transpose the table, or set column");
    if (options.timed) read_times(csv, columns, options.time_unit, samples);
    if (unchosen && samples.values.size() > 8 && trend_of(csv, columns.values) >= Trend::rises)
        samples.warning = csv.message(csv.first_line(), "column {} only rises, so it may not be the signal; set column",
                                      columns.values + 1);
    return samples;
}

}  // namespace wavetank
