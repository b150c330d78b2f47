#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wavetank {

struct CsvRow {
    int line = 0;
    std::string_view text;           ///< as written
    std::vector<std::string> cells;  ///< without quotes or space round them; the last is not empty
    std::size_t width = 0;           ///< the number of cells, with the empty ones at the end
    bool unclosed = false;           ///< a quote in it runs to the end of the file
    bool too_wide = false;           ///< it has more cells than any table may, and the rest are left out

    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
};

/// Cuts text into rows of cells, and leaves out the empty lines. A space as the separator stands for any run of blanks.
class CsvRows {
public:
    CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Returns false at the end. Rows that hold only separators are left out, unless `with_blanks`.
    bool next(CsvRow& row, bool with_blanks = false);

private:
    std::string take_cell(CsvRow& row);
    std::string take_quoted(CsvRow& row);

    std::string_view rest_;
    char separator_;
    int line_ = 1;
};

/// The finite number in a cell, whose decimal mark may be a point or a comma.
std::optional<double> cell_number(std::string_view cell);

/// Whether a cell is a number or a failed attempt at one, such as NaN or 1.2.3, and so no heading.
bool is_meant_as_number(std::string_view cell);

}  // namespace wavetank
