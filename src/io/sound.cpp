#include "io/sound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "io/bytes.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "io/wav.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_sound_file = 256U << 20U;

std::optional<std::string_view> other_sound_kind(std::string_view bytes) {
    if (bytes.starts_with("ID3\3") || bytes.starts_with("ID3\4") || bytes.starts_with("\xFF\xFB")) return "MP3";
    if (bytes.starts_with("OggS")) return "Ogg";
    if (bytes.starts_with("fLaC")) return "FLAC";
    if (bytes.starts_with("FORM") && holds_at(bytes, 8, "AIF")) return "AIFF";
    if (holds_at(bytes, 4, "ftyp")) return "MP4";
    return bytes.starts_with("RF64") ? std::optional("RF64") : std::nullopt;
}

std::optional<std::size_t> column_headed(const Csv& csv, const std::function<bool(std::string_view)>& matches) {
    for (std::size_t row = csv.headings().size(); row-- > 0;) {
        const std::vector<std::string>& cells = csv.headings()[row].cells;
        const auto found = std::ranges::find_if(cells, matches);
        if (found != cells.end()) return found - cells.begin();
    }
    return std::nullopt;
}

std::size_t column_called(const Csv& csv, const std::string& name) {
    const auto exactly = [&](std::string_view cell) { return cell == name; };
    const auto loosely = [&](std::string_view cell) { return lower(cell) == lower(name); };
    const auto before_unit = [&](std::string_view cell) {
        return loosely(trim(cell.substr(0, cell.find_first_of("(["))));
    };
    for (const auto& matches : std::array<std::function<bool(std::string_view)>, 3>{exactly, loosely, before_unit}) {
        const auto column = column_headed(csv, matches);
        if (!column) continue;
        for (const CsvRow& row : csv.headings()) {
            if (std::ranges::count_if(row.cells, matches) < 2) continue;
            csv.refuse(row.line, fmt::format("two columns are called \"{}\"; give the number of one", name));
        }
        return *column;
    }
    const double number = parse_number(name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(csv.width()) && number == std::floor(number)) {
        return static_cast<std::size_t>(number) - 1;
    }
    std::string names;
    for (std::size_t n = 0; !csv.headings().empty() && n < std::min<std::size_t>(csv.width(), 12); ++n) {
        names += fmt::format("\"{}\", ", csv.headings().back().cell(n).substr(0, 60));
    }
    csv.refuse(0, fmt::format("there is no column \"{}\"; give {}{}a number from 1 to {}", name, names,
                              names.empty() ? "" : "or ", csv.width()));
}

double seconds_in(const Csv& csv, std::size_t column) {
    constexpr auto units = std::to_array<std::pair<std::string_view, double>>({{"s", 1},
                                                                               {"sec", 1},
                                                                               {"secs", 1},
                                                                               {"seconds", 1},
                                                                               {"ms", 1e-3},
                                                                               {"msec", 1e-3},
                                                                               {"milliseconds", 1e-3},
                                                                               {"us", 1e-6},
                                                                               {"\u00b5s", 1e-6},
                                                                               {"\u03bcs", 1e-6},
                                                                               {"ns", 1e-9},
                                                                               {"min", 60},
                                                                               {"h", 3600}});
    double seconds = 1;
    bool under_name = false;
    for (const CsvRow& row : csv.headings()) {
        // The unit may stand in a row of its own.
        const bool named = is_time_heading(row.cell(column));
        const std::string unit =
            time_unit(named ? std::string(row.cell(column)) : fmt::format("t {}", row.cell(column)));
        const auto* const known = std::ranges::find(units, unit, &std::pair<std::string_view, double>::first);
        if (known != units.end()) {
            seconds = known->second;
        } else if ((named || under_name) && !unit.empty()) {
            csv.refuse(row.line, fmt::format("the time's unit \"{}\" is unknown; use s, ms, us, ns, min or h", unit));
        }
        under_name = named;
    }
    return seconds;
}

bool column_rises(const Csv& csv, std::size_t column) {
    std::optional<double> last;
    bool rises = true;
    csv.for_each_row([&](const CsvRow& row) {
        const std::optional<double> value = cell_number(row.cell(column));
        rises = rises && value > std::exchange(last, value);
    });
    return rises;
}

/// A column that ends early is not among the number columns, but must not be passed over in silence.
void refuse_numbers_between(const Csv& csv, std::size_t before, std::size_t after) {
    if (before + 1 == after) return;
    csv.for_each_row([&](const CsvRow& row) {
        for (std::size_t column = before + 1; column < after; ++column) {
            if (!cell_number(row.cell(column))) continue;
            csv.refuse(row.line,
                       fmt::format("column {} has numbers in only some rows; say which column to play", column + 1));
        }
    });
}

struct SignalColumns {
    std::optional<std::size_t> time;
    std::size_t values = 0;
};

SignalColumns signal_columns(const Csv& csv, const std::string& name) {
    const std::vector<std::size_t>& numbers = csv.number_columns();
    std::optional<std::size_t> time = csv.width() > 1 ? column_headed(csv, is_time_heading) : std::nullopt;
    const bool leads = !time && numbers.size() > 1 && column_rises(csv, numbers[0]);
    if (leads && csv.headings().empty()) time = numbers[0];
    if (!name.empty()) {
        const std::size_t values = column_called(csv, name);
        if (values == time && !csv.headings().empty()) {
            csv.refuse(0, fmt::format("column {} is the time; columns count from 1, so choose another", values + 1));
        }
        return {values == time ? std::nullopt : time, values};
    }
    if (leads && !time) {
        csv.refuse(csv.headings().back().line,
                   "the first column may be the time or the signal; call it time, or say which column to play");
    }
    // What stands before the time, or has no heading, numbers the rows.
    const auto after = std::ranges::find_if(numbers, [&](std::size_t column) { return column > time; });
    if (after != numbers.end()) {
        if (time) refuse_numbers_between(csv, *time, *after);
        return {time, *after};
    }
    if (numbers[0] == time) csv.refuse(0, "there is a column of times, but none of plain numbers to play");
    return {time, numbers[0]};
}

Samples csv_signal(const Csv& csv, const std::string& name) {
    const SignalColumns columns = signal_columns(csv, name);
    Samples samples;
    std::vector<double>& times = samples.times;
    csv.for_each_row([&](const CsvRow& row) {
        if (columns.time) {
            const double time = csv.number(row, *columns.time);
            if (!times.empty() && time <= times.back()) {
                csv.refuse(row.line,
                           fmt::format("the time {} is not after {}; times must rise, so sort the rows or save "
                                       "more decimals",
                                       time, times.back()));
            }
            times.push_back(time);
        }
        samples.values.push_back(static_cast<float>(csv.number(row, columns.values)));
    });
    if (times.empty()) return samples;
    if (times.size() < 2) csv.refuse(0, "a signal needs at least two rows");
    const double start = times.front();
    const double unit = seconds_in(csv, *columns.time);
    for (double& time : times) time = (time - start) * unit;
    samples.rate = static_cast<double>(times.size() - 1) / times.back();
    if (!std::isfinite(samples.rate)) csv.refuse(0, "the times are too close together");
    // Even times are a little uneven once they are rounded for printing.
    double place = 0;
    if (std::ranges::all_of(times, [&](double time) { return std::abs(time * samples.rate - place++) < 0.05; })) {
        times = {};
    }
    return samples;
}

}  // namespace

Samples read_signal(const std::filesystem::path& path, const std::string& column) {
    const std::string bytes = read_file(path, largest_sound_file);
    const std::string name(trim(column));
    if (bytes.starts_with("RIFF") || bytes.starts_with("RIFX")) return decode_wav(bytes, path.string(), name);
    if (const auto kind = other_sound_kind(bytes)) {
        throw InputError(fmt::format("{}: this sound's format is {}; save it as WAV", path.string(), *kind));
    }
    return csv_signal(Csv(bytes, path.string(), Csv::Pairs::unknown), name);
}

}  // namespace wavetank
