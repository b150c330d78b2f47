#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "io/npy.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

std::size_t rows_of(const std::vector<Column>& columns) {
    std::size_t rows = 0;
    for (const Column& column : columns) rows = std::max(rows, column.values.size());
    return rows;
}

double cell_of(const Column& column, std::size_t row) {
    return row < column.values.size() ? column.values[row] : std::numeric_limits<double>::quiet_NaN();
}

std::string csv_cell(const Column& column, double value) {
    if (!std::isfinite(value)) return {};
    if (!column.labels.empty()) return csv_field(column.labels.at(static_cast<std::size_t>(value) - 1));
    return fmt::format("{:.10g}", value);
}

void write_csv_table(OutputFile& file, const std::vector<Column>& columns) {
    const auto write_line = [&](auto cell) {
        std::string line;
        for (const Column& column : columns) line += cell(column) + (&column == &columns.back() ? '\n' : ',');
        file.write(line);
    };
    write_line([](const Column& column) { return csv_field(column.name); });
    for (std::size_t row = 0, rows = rows_of(columns); row < rows; ++row) {
        write_line([&](const Column& column) { return csv_cell(column, cell_of(column, row)); });
    }
}

void write_npy_table(OutputFile& file, const std::vector<Column>& columns) {
    const std::size_t rows = rows_of(columns);
    file.write(npy_header(static_cast<std::int64_t>(rows), std::ssize(columns), NpyType::float64));
    std::vector<double> cells(columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        std::ranges::transform(columns, cells.begin(), [&](const Column& column) { return cell_of(column, row); });
        file.write(std::as_bytes(std::span(cells)));
    }
}

}  // namespace

std::string csv_field(std::string name) {
    // A spreadsheet would run such a cell as a formula; after an apostrophe it is text.
    if (name.find_first_of("=+-@\t\r") == 0 && !parse_number(name)) name.insert(0, 1, '\'');
    if (name.find_first_of(",\"\r\n") == std::string::npos) return name;
    std::string quoted = "\"";
    for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

OutputFile open_table(const std::filesystem::path& path) {
    const std::string extension = lower_extension(path);
    if (extension != ".csv" && extension != ".npy") {
        throw InputError(fmt::format("{}: the name must end in .csv or .npy", path.string()));
    }
    return OutputFile(path);
}

void write_table(OutputFile& file, const std::vector<Column>& columns) {
    lower_extension(file.path()) == ".npy" ? write_npy_table(file, columns) : write_csv_table(file, columns);
    file.close();
}

}  // namespace wavetank
