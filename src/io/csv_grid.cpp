#include <algorithm>
#include <cmath>
#include <limits>

#include "io/csv.hpp"
#include "io/grids.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::string_view land_advice = R"(, or no_data = "empty" if empty cells are land)";

/// A grid has no place for its unit or its direction, so any note may give them.
void judge_grid_notes(const Csv& csv, const MapOptions& options, StoredGrid& grid) {
    const auto doubt = [&](const CsvRow& note, std::string_view verdict) {
        return csv.message(note.line,
                           "{} {}; set skip_lines = {}, and top_first, scale, heights or no_data for what it says",
                           cited(note.text), verdict, csv.header_lines());
    };
    const auto judge = [&](const CsvRow& note) {
        if (lower(note.cell(0)) == "ncols" && note.line > options.skip_lines + 1)
            csv.refuse(note.line, "an ESRI grid begins here; set skip_lines = {}", note.line - 1);
        const bool unit = options.scale == 1 && names_unit(note, {"mm", "cm", "km", "ft", "feet", "fathoms"});
        if (unit || csv.is_setting(note) || lower(note.text).find("ncols") != std::string::npos)
            throw InputError(doubt(note, "may change what the numbers mean"));
    };
    std::ranges::for_each(csv.notes(), judge);
    std::ranges::for_each(csv.headings(), judge);
    if (!csv.notes().empty()) grid.warnings.push_back(doubt(csv.notes().front(), "is passed over unread"));
}

/// What lies round the numbers is left out, so it must be neither a value nor a word for land.
/// Returns whether it has empty cells.
bool check_margins(const Csv& csv, std::size_t first, std::size_t end, bool has_land) {
    bool empty = false;
    CsvRow above;
    const auto visit = [&](const CsvRow& row) {
        for (std::size_t column = 0; column < std::max(row.width, csv.width()); ++column) {
            if (column >= first && column < end && !row.cells.empty()) continue;
            const std::string_view cell = row.cell(column);
            empty = empty || cell.empty();
            if (!cell_number(cell) && (!has_land || cell.empty() || cell != above.cell(column))) continue;
            csv.refuse(row.line,
                       "column {} has {} here, but is not full of numbers; set columns = [{}, {}] to leave it out{}",
                       column + 1, cited(cell), first + 1, end, has_land ? land_advice : "");
        }
        if (csv.width() > end - first) above = row;
    };
    csv.for_each_row(visit, true);
    return empty;
}

float grid_value(const Csv& csv, const CsvRow& row, std::size_t column, const MapOptions& options, bool has_land) {
    const std::string_view cell = row.cell(column);
    const bool empty = cell.empty() && column < row.width;
    if (empty && has_land && !options.empty_is_no_data)
        csv.refuse(row.line, "column {} is empty; fill it in{}", column + 1, land_advice);
    if (has_land && (empty || lower(cell) == "nan" || cell == "NA")) return std::numeric_limits<float>::quiet_NaN();
    return static_cast<float>(csv.number(row, column));
}

/// The step of `count` values that are `stride` apart, or 0 if it is uneven.
float even_step(const Array2D& array, int start, int stride, int count) {
    const auto at = [&](int n) { return array.values[start + static_cast<std::size_t>(n) * stride]; };
    const float step = (at(count - 1) - at(0)) / static_cast<float>(count - 1);
    for (int n = 1; n < count; ++n) {
        if (!(std::abs(at(n) - at(n - 1) - step) < 0.01F * std::abs(step))) return 0;
    }
    return step;
}

/// Labels would pass for values. They show as a first row or column that steps evenly, and unlike the second.
void judge_labels(const Csv& csv, std::size_t first, bool is_row, StoredGrid& grid) {
    const Array2D& array = grid.array;
    const int count = is_row ? array.columns : array.rows;
    const int stride = is_row ? 1 : array.columns;
    const int second = is_row ? array.columns : 1;
    const int corner = count > 4 ? 1 : 0;  // it may hold anything, where both a row and a column are labels
    const float step = even_step(array, corner * stride, stride, count - corner);
    const float next_step = even_step(array, second + corner * stride, stride, count - corner);
    const bool from_one = array.values[0] == 0 || array.values[0] == 1;
    const bool counts = from_one && even_step(array, 0, stride, count) == 1 && next_step != 1;
    const bool named = !is_row && !csv.headings().empty();
    const bool alone = count > 3 && step != 0 && next_step == 0;
    const auto is_fraction = [](float value) { return value != std::floor(value); };
    const bool from_pandas = is_row && count > 2 && array.values[0] == 0 &&
                             std::any_of(array.values.begin() + count, array.values.end(), is_fraction);
    const std::string mend = is_row ? fmt::format("skip_lines = {}", csv.first_line())
                                    : fmt::format("columns = [{}, {}]", first + 2, first + array.columns);
    const std::string doubt = csv.message(
        csv.first_line(), "the first {} seems to number the {}s; set {}, or columns = [{}, {}] if it holds values",
        is_row ? "row" : "column", is_row ? "column" : "row", mend, first + 1, first + array.columns);
    if (named && (counts || alone || csv.headings().back().cell(first).empty())) throw InputError(doubt);
    if (counts && (from_pandas || (alone && count >= 8))) throw InputError(doubt);
    const bool unlike = step != 0 && std::abs(next_step / step - 1) > 0.01F;
    if (alone || (count > 3 && unlike && (counts || named))) grid.warnings.push_back(doubt);
}

/// Whether the columns are x, y and values: so headed, on a lattice, or far too many rows for so narrow a grid.
bool lists_points(const Csv& csv, const Array2D& array) {
    const auto is_xy = [](const std::string& x, const std::string& y) { return lower(x) == "x" && lower(y) == "y"; };
    for (const CsvRow& row : csv.headings()) {
        if (std::ranges::adjacent_find(row.cells, is_xy) != row.cells.end()) return true;
    }
    if (array.columns < 3 || array.columns > 4 || array.rows < 4) return false;
    const auto at = [&](std::size_t row, std::size_t column) { return array.values[array.columns * row + column]; };
    const std::size_t slow = at(0, 0) == at(1, 0) ? 0 : 1;
    std::size_t run = 1;
    while (std::cmp_less(run, array.rows) && at(run, slow) == at(0, slow)) ++run;
    const bool lattice = run > 1 && std::cmp_less(run + 1, array.rows) && at(0, 1 - slow) != at(1, 1 - slow) &&
                         at(run, 1 - slow) == at(0, 1 - slow) && at(run + 1, 1 - slow) == at(1, 1 - slow);
    if (array.columns == 4) return lattice && array.rows > 16;
    return lattice || (array.rows > (csv.headings().empty() ? 64 : 8) && at(0, 0) != at(0, 1));
}

}  // namespace

StoredGrid decode_csv_grid(std::string_view bytes, const std::string& source, const MapOptions& options,
                           MapOf quantity) {
    const Csv csv(bytes, source, Csv::Pairs::columns, options.skip_lines);
    const bool has_land = quantity == MapOf::depth;
    StoredGrid grid;
    judge_grid_notes(csv, options, grid);
    std::size_t first = csv.number_columns().front();
    std::size_t end = csv.number_columns().back() + 1;
    if (options.columns) {
        first = static_cast<std::size_t>(options.columns->x) - 1;
        end = static_cast<std::size_t>(options.columns->y);
    } else if (options.empty_is_no_data) {
        first = 0;
        csv.for_each_row([&](const CsvRow& row) { end = std::max(end, row.width); }, true);
    } else if (check_margins(csv, first, end, has_land)) {
        grid.warnings.push_back(
            csv.message(0, "the empty cells round its numbers are left out; set columns = [{}, {}] if that is right{}",
                        first + 1, end, has_land ? land_advice : ""));
    }
    Array2D& array = grid.array;
    array.columns = static_cast<int>(end - first);
    const auto add = [&](const CsvRow& row) {
        if (++array.rows > max_grid_file_side || array.columns > max_grid_file_side)
            csv.refuse(row.line, "a grid has at most 16,384 rows and 16,384 columns");
        const bool corner = row.cell(first).empty() ? !options.empty_is_no_data : !is_meant_as_number(row.cell(first));
        if (corner && array.rows == 1 && row.cells.size() == end && array.columns > 2) {
            csv.refuse(row.line,
                       "the grid's corner is no number; set skip_lines = {} and columns = [{}, {}] if its first row "
                       "and column are labels{}",
                       row.line, first + 2, end, has_land ? land_advice : "");
        }
        for (std::size_t n = first; n < end; ++n) array.values.push_back(grid_value(csv, row, n, options, has_land));
    };
    csv.for_each_row(add, options.empty_is_no_data);
    if (options.columns || array.rows < 2 || array.columns < 2) return grid;
    if (lists_points(csv, array)) {
        csv.refuse(csv.first_line(),
                   "this seems to be a list of x and y, but a grid holds only values, one for each place; if it is "
                   "one, set columns = [{}, {}]",
                   first + 1, end);
    }
    for (const bool is_row : {true, false}) judge_labels(csv, first, is_row, grid);
    return grid;
}

}  // namespace wavetank
