#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/csv_rows.hpp"

namespace wavetank {

inline constexpr std::uintmax_t largest_csv_file = 64U << 20U;

/// A table of numbers, laid out as notes, then headings, then rows of one shape to the end of the file. Commas,
/// semicolons, tabs, bars or spaces part the cells. Whoever reads one must judge whether its notes matter.
class Csv {
public:
    /// What rows such as 1,5 are taken for when nothing else tells.
    enum class Pairs { columns, unknown };

    /// Throws an InputError that names `source` if the bytes, after `skip_lines` lines, hold no such table.
    Csv(std::string_view bytes, std::string source, Pairs pairs, int skip_lines);

    /// Every row above the numbers. The last few may be headings.
    [[nodiscard]] const std::vector<CsvRow>& notes() const { return notes_; }
    /// The rows that name the columns and give their units.
    [[nodiscard]] const std::vector<CsvRow>& headings() const { return headings_; }
    /// The columns that hold numbers; at least one.
    [[nodiscard]] const std::vector<std::size_t>& number_columns() const { return number_columns_; }
    [[nodiscard]] std::size_t width() const { return width_; }
    /// The line of the first row of numbers.
    [[nodiscard]] int first_line() const { return first_line_; }

    /// Visits each row under the notes. Those that hold only separators are left out, unless `with_blanks`.
    void for_each_row(const std::function<void(const CsvRow&)>& visit, bool with_blanks = false) const;
    /// The number in a cell, which fits a float. Throws an InputError that says where, and what is wrong with it.
    [[nodiscard]] double number(const CsvRow& row, std::size_t column) const;

    /// `line` may be 0.
    [[noreturn]] void refuse(int line, std::string_view cause) const;

private:
    [[nodiscard]] std::vector<CsvRow> first_rows(char separator) const;
    void choose_separator();
    void settle_pairs(Pairs pairs);
    [[nodiscard]] const CsvRow* model_row(const std::vector<CsvRow>& rows) const;
    void find_table();
    void find_headings();
    void check_decimal_marks() const;

    std::string text_;
    std::string source_;
    char separator_ = ',';
    int first_line_ = 1;
    int first_full_line_ = 1;  ///< of the first row that has all its numbers
    std::size_t width_ = 0;
    std::vector<CsvRow> notes_;
    std::vector<CsvRow> headings_;
    std::vector<std::size_t> number_columns_;
};

/// Whether a heading is a word for time, with or without a unit after it.
bool is_time_heading(std::string_view heading);

/// Whether a row has one of these words, in any letter case.
bool mentions(const CsvRow& row, std::span<const std::string_view> words);

/// The start of a cell or a row, in quotes.
std::string cited(std::string_view cell);
std::string cited(const CsvRow& row);

}  // namespace wavetank
