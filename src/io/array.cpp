#include "io/array.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int max_csv_side = 16'384;

/// Numbers that label the rows or the columns would pass for values.
void refuse_labels(const Csv& csv) {
    constexpr std::string_view mend = "a grid holds only values, one for each place";
    const std::size_t first = csv.number_columns().front();
    for (const CsvRow& heading : csv.headings()) {
        const std::string name = lower(heading.cell(first));
        if (name == "x" && lower(heading.cell(first + 1)) == "y") {
            csv.refuse(heading.line, fmt::format("this is a list of x and y; {}", mend));
        }
        if ((name.empty() || name == "row" || name == "index") && &heading == &csv.headings().back()) {
            csv.refuse(heading.line, fmt::format("column {} seems to number the rows; {}", first + 1, mend));
        }
    }
}

/// Whether a row is 0, 1, 2 and so on, as pandas writes above a grid.
bool counts_columns(const CsvRow& row) {
    std::size_t column = 0;
    return row.cells.size() > 2 &&
           std::ranges::all_of(row.cells, [&](const std::string& cell) { return cell == std::to_string(column++); });
}

}  // namespace

Array2D read_array(const std::filesystem::path& path) {
    if (lower_extension(path) == ".npy" || first_bytes(path, 6) == "\x93NUMPY") return read_npy(path);
    const std::string bytes = read_file(path, largest_csv_file);
    if (is_image(bytes)) {
        throw InputError(fmt::format(
            R"({}: a map is a .npy or CSV file; a picture is an object with shape = "picture")", path.string()));
    }
    const Csv csv(bytes, path.string(), Csv::Pairs::columns);
    refuse_labels(csv);
    const std::size_t first = csv.number_columns().front();
    const std::size_t end = csv.number_columns().back() + 1;
    Array2D array{.columns = static_cast<int>(end - first)};
    int counting_line = 0;
    const auto has_decimals = [](const std::string& cell) { return cell.find_first_of(".,") != std::string::npos; };
    csv.for_each_row([&](const CsvRow& row) {
        if (++array.rows > max_csv_side || array.columns > max_csv_side) {
            csv.refuse(row.line, "a grid has at most 16,384 rows and 16,384 columns");
        }
        if (array.rows == 1 && counts_columns(row)) counting_line = row.line;
        if (array.rows > 1 && std::ranges::none_of(row.cells, has_decimals)) counting_line = 0;
        for (std::size_t column = 0; column < std::max(end, row.cells.size()); ++column) {
            if (column >= first && column < end) {
                array.values.push_back(static_cast<float>(csv.number(row, column)));
            } else if (cell_number(row.cell(column))) {
                csv.refuse(row.line,
                           fmt::format("column {} has a number in this row, but not in every row", column + 1));
            }
        }
    });
    if (counting_line > 0 && array.rows > 1) {
        csv.refuse(counting_line, "this row seems to number the columns; delete it, or write 0.0 if it holds values");
    }
    return array;
}

}  // namespace wavetank
