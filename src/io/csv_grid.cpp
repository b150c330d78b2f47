#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "io/csv.hpp"
#include "io/grids.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

/// Whether a note may say what the numbers mean, in a way that the options do not say already.
bool may_be_setting(const CsvRow& note, const MapOptions& options, MapOf quantity) {
    using Words = std::initializer_list<std::string_view>;
    const auto has = [&](Words words) { return mentions(note, {words.begin(), words.size()}); };
    const std::string text = fmt::to_string(fmt::join(note.cells, " "));
    const std::size_t mark = text.find_first_of(":=");
    const bool assigns =
        mark != std::string::npos && !text.starts_with('#') && cell_number(trim(text.substr(mark + 1)));
    const bool numbered = text.find_first_of("0123456789") != std::string::npos;
    return (assigns && !has({"year", "date", "run", "version"})) ||
           (numbered && has({"ncols", "nrows", "nodata", "missing", "scale", "factor", "offset", "multiplier"})) ||
           (options.scale == 1 && has({"mm", "cm", "km", "ft", "feet", "fathoms"})) ||
           (quantity == MapOf::depth && !options.heights && has({"elevation", "elevations", "altitude"})) ||
           (!options.top_first && has({"north", "south", "top"}) && has({"first", "row", "rows", "up"}));
}

/// A title is passed over, but not a setting, nor a block of names with numbers, which is some format's header.
void refuse_settings(const Csv& csv, const MapOptions& options, MapOf quantity) {
    const auto is_entry = [](const CsvRow& note) { return note.cells.size() == 2 && cell_number(note.cells[1]); };
    const bool has_header = std::ranges::count_if(csv.notes(), is_entry) > 1;
    for (const CsvRow& note : csv.notes()) {
        if (lower(note.cell(0)) == "ncols" && note.line > options.skip_lines + 1)
            csv.refuse(note.line, fmt::format("an ESRI grid begins here; set skip_lines = {}", note.line - 1));
        if (!may_be_setting(note, options, quantity) && (!has_header || !is_entry(note))) continue;
        csv.refuse(note.line,
                   fmt::format("{} may change what the numbers mean; set skip_lines = {}, and make up for it "
                               "with top_first, scale, heights or no_data",
                               cited(note), csv.notes().back().line));
    }
}

constexpr std::string_view only_values = "a grid holds only values, one for each place";

/// Numbers that label the rows would pass for values.
void refuse_row_labels(const Csv& csv) {
    constexpr auto labels =
        std::to_array<std::string_view>({"", "row", "index", "id", "no", "y", "y/x", "y\\x", "lat", "latitude"});
    constexpr auto axes =
        std::to_array<std::string_view>({"x", "y", "lon", "lat", "longitude", "latitude", "easting", "northing"});
    const std::size_t first = csv.number_columns().front();
    const auto refuse = [&](int line) {
        csv.refuse(line, fmt::format("column {} seems to number the rows; set columns = [{}, {}]", first + 1, first + 2,
                                     csv.number_columns().back() + 1));
    };
    for (const CsvRow& heading : csv.headings()) {
        const auto is_among = [&](std::size_t column, const auto& names) {
            const std::string_view name = heading.cell(column);
            return std::ranges::count(names, lower(trim(name.substr(0, name.find_first_of("(["))))) > 0;
        };
        if (is_among(first, axes) && is_among(first + 1, axes))
            csv.refuse(heading.line, fmt::format("this is a list of x and y; {}", only_values));
        if (is_among(first, labels) && &heading == &csv.headings().back()) refuse(heading.line);
    }
    // R leaves out the heading of the labels.
    if (csv.headings().empty() && !csv.notes().empty() && csv.notes().back().cell(0) == "V1")
        refuse(csv.notes().back().line);
}

/// Whether a row is 0, 1, 2 and so on, as pandas writes above a grid.
bool counts_columns(const CsvRow& row) {
    std::size_t column = 0;
    return row.cells.size() > 2 &&
           std::ranges::all_of(row.cells, [&](const std::string& cell) { return cell == std::to_string(column++); });
}

/// Whether three columns are x, y and a value: on a lattice, or far too many rows for so narrow a grid.
bool lists_points(const Array2D& array) {
    if (array.columns != 3 || array.rows < 4) return false;
    const auto at = [&](std::size_t row, std::size_t column) { return array.values[3 * row + column]; };
    const std::size_t slow = at(0, 0) == at(1, 0) ? 0 : 1;
    std::size_t run = 1;
    while (std::cmp_less(run, array.rows) && at(run, slow) == at(0, slow)) ++run;
    const bool lattice = run > 1 && std::cmp_less(run + 1, array.rows) && at(0, 1 - slow) != at(1, 1 - slow) &&
                         at(run, 1 - slow) == at(0, 1 - slow) && at(run + 1, 1 - slow) == at(1, 1 - slow);
    return lattice || (array.rows > 64 && at(0, 0) != at(0, 1));
}

class CsvGrid {
public:
    CsvGrid(const Csv& csv, const MapOptions& options, MapOf quantity)
        : csv_(csv),
          options_(options),
          has_land_(quantity == MapOf::depth),
          first_(csv.number_columns().front()),
          end_(csv.number_columns().back() + 1) {
        if (options.columns) {
            first_ = static_cast<std::size_t>(options.columns->x) - 1;
            end_ = static_cast<std::size_t>(options.columns->y);
        } else if (options.empty_is_no_data) {
            first_ = 0;
            csv.for_each_row([&](const CsvRow& row) { end_ = std::max(end_, row.width); }, true);
        }
    }

    Array2D read() {
        array_.columns = static_cast<int>(end_ - first_);
        const bool checks = !options_.columns;
        int counting_line = 0;
        const auto has_decimals = [](const std::string& cell) { return cell.find_first_of(".,") != std::string::npos; };
        const auto visit = [&](const CsvRow& row) {
            if (checks && !options_.empty_is_no_data) check_margins(row);
            if (row.cells.empty() && !options_.empty_is_no_data) return;
            add(row);
            if (array_.rows == 1 && counts_columns(row)) counting_line = row.line;
            if (array_.rows > 1 && std::ranges::none_of(row.cells, has_decimals)) counting_line = 0;
        };
        csv_.for_each_row(visit, true);
        if (checks && counting_line > 0 && array_.rows > 1) {
            csv_.refuse(counting_line, fmt::format("this row seems to number the columns; set skip_lines = {}, or "
                                                   "write 0.0 if it holds values",
                                                   counting_line));
        }
        if (checks && lists_points(array_)) {
            csv_.refuse(csv_.first_line(), fmt::format("this seems to be a list of x and y; {}, so if it is one, set "
                                                       "columns = [{}, {}]",
                                                       only_values, first_ + 1, end_));
        }
        return std::move(array_);
    }

    /// Whether empty cells were left out, which may have been places without a value.
    [[nodiscard]] bool has_margin() const { return has_margin_; }
    [[nodiscard]] std::string columns() const { return fmt::format("columns = [{}, {}]", first_ + 1, end_); }

private:
    /// What lies round the numbers is left out, so it must be neither a value nor land.
    void check_margins(const CsvRow& row) {
        const std::size_t width = std::max(row.width, csv_.width());
        for (std::size_t column = 0; column < width; ++column) {
            if (column >= first_ && column < end_ && !row.cells.empty()) continue;
            const std::string_view cell = row.cell(column);
            has_margin_ = has_margin_ || cell.empty();
            if (cell_number(cell)) {
                csv_.refuse(row.line, fmt::format("column {} has a number in this row, but not in every row; set {} to "
                                                  "leave it out{}",
                                                  column + 1, columns(), land_advice()));
            }
            if (has_land_ && (cell.empty() || cell == above_.cell(column))) {
                csv_.refuse(row.line, fmt::format("column {} holds no depth; set {} if that is only a margin{}",
                                                  column + 1, columns(), cell.empty() ? land_advice() : ""));
            }
        }
        if (has_land_ && width > end_ - first_) above_ = row;
    }

    [[nodiscard]] std::string_view land_advice() const {
        return has_land_ ? R"(, or no_data = "empty" if empty cells are land)" : "";
    }

    void add(const CsvRow& row) {
        if (++array_.rows > max_grid_file_side || array_.columns > max_grid_file_side)
            csv_.refuse(row.line, "a grid has at most 16,384 rows and 16,384 columns");
        for (std::size_t column = first_; column < end_; ++column) {
            const std::string_view cell = row.cell(column);
            const bool empty = cell.empty() && column < row.width;
            const bool labels = empty ? !options_.empty_is_no_data : !is_meant_as_number(cell) && array_.columns > 2;
            if (labels && column == first_ && array_.rows == 1 && row.cells.size() == end_ && array_.columns > 1) {
                csv_.refuse(row.line,
                            fmt::format("the grid's corner is no number; set skip_lines = {} and columns = [{}, "
                                        "{}] if its first row and column are labels{}",
                                        row.line, first_ + 2, end_, land_advice()));
            }
            if (empty && has_land_ && !options_.empty_is_no_data)
                csv_.refuse(row.line, fmt::format("column {} is empty; fill it in{}", column + 1, land_advice()));
            const bool no_data = has_land_ && (empty || lower(cell) == "nan" || cell == "NA");
            array_.values.push_back(no_data ? std::numeric_limits<float>::quiet_NaN()
                                            : static_cast<float>(csv_.number(row, column)));
        }
    }

    const Csv& csv_;
    const MapOptions& options_;
    bool has_land_;
    std::size_t first_;
    std::size_t end_;
    bool has_margin_ = false;
    CsvRow above_;
    Array2D array_;
};

}  // namespace

StoredGrid decode_csv_grid(std::string_view bytes, const std::string& source, const MapOptions& options,
                           MapOf quantity) {
    const Csv csv(bytes, source, Csv::Pairs::columns, options.skip_lines);
    refuse_settings(csv, options, quantity);
    if (!options.columns) refuse_row_labels(csv);
    CsvGrid reader(csv, options, quantity);
    StoredGrid grid{reader.read()};
    if (reader.has_margin()) {
        grid.warnings.push_back(fmt::format(
            "{}: the empty cells round its numbers are left out; set {} if that is right", source, reader.columns()));
    }
    return grid;
}

}  // namespace wavetank
