#include "io/traces.hpp"

#include <algorithm>
#include <optional>

#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_traces_file = 256U << 20U;

std::optional<std::size_t> column_headed(const Csv& csv, std::string_view name) {
    const CsvRow& headings = csv.headings().front();
    // The writer may have marked a name as text, so that a spreadsheet does not take it for a formula.
    const std::string field = csv_field(std::string(name));
    CsvRow written;
    CsvRows(field, ',').next(written);
    for (const bool exactly : {true, false}) {
        const auto matches = [&](const std::string& cell) {
            return exactly ? cell == trim(name) || cell == written.cell(0) : lower(cell) == lower(trim(name));
        };
        const auto count = std::ranges::count_if(headings.cells, matches);
        if (count > 1) csv.refuse(headings.line, "two columns are called {}", cited(name));
        if (count == 1) return std::ranges::find_if(headings.cells, matches) - headings.cells.begin();
    }
    return std::nullopt;
}

}  // namespace

void read_traces(const std::filesystem::path& path, std::string_view name, std::size_t count,
                 const std::function<void(double time, std::span<const float> values)>& visit) {
    const std::string bytes = read_file(path, largest_traces_file);
    if (bytes.starts_with("\x93NUMPY") || bytes.starts_with("RIFF"))
        throw InputError(fmt::format("{}: a recording is a CSV file; give --probes a name in .csv", path.string()));
    const Csv csv(bytes, path.string(), Csv::Pairs::unknown, 0);
    // Notes or a row of units might change what the numbers mean.
    if (!csv.notes().empty() || csv.headings().size() != 1)
        csv.refuse(1, "a recording starts with one row of headings, such as time,{0}.1,{0}.2, and nothing else", name);
    const int line = csv.headings().front().line;
    const auto numbered = [&](std::size_t number) { return fmt::format("{}.{}", name, number); };
    const auto required = [&](const std::string& heading) {
        const std::optional<std::size_t> column = column_headed(csv, heading);
        if (!column) {
            csv.refuse(line, "there is no column {}; the probe needs the name and the count that it was recorded with",
                       cited(heading));
        }
        return *column;
    };
    const std::optional<std::size_t> times = column_headed(csv, "time");
    if (!times) csv.refuse(line, "there is no column \"time\", in seconds");
    std::vector<std::size_t> columns(count);
    for (std::size_t n = 0; n < count; ++n) columns[n] = required(numbered(n + 1));
    if (column_headed(csv, numbered(count + 1)))
        csv.refuse(line, "there is a column {}, so it was recorded with a greater count", cited(numbered(count + 1)));

    std::vector<float> values(count);
    std::optional<double> last;
    std::size_t rows = 0;
    csv.for_each_row([&](const CsvRow& row) {
        const double time = csv.number(row, *times);
        if (last && time <= *last)
            csv.refuse(row.line, "the time {} is not after {}; sort the rows, or save more decimals", time, *last);
        last = time;
        for (std::size_t n = 0; n < count; ++n) values[n] = static_cast<float>(csv.number(row, columns[n]));
        visit(time, values);
        ++rows;
    });
    if (rows < 4) csv.refuse(0, "a recording needs at least four rows");
}

}  // namespace wavetank
