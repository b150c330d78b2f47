#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/csv_rows.hpp"

namespace wavetank {

inline constexpr std::uintmax_t largest_csv_file = 64U << 20U;

/// A table of numbers as spreadsheets, loggers and people write them: with commas, semicolons, tabs, bars or spaces
/// between the cells, with decimal points or commas, under any titles and headings, and with empty rows.
class Csv {
public:
    /// What rows such as 1,5 are taken for when nothing else tells.
    enum class Pairs { columns, unknown };

    /// Throws an InputError that names `source` if the bytes hold no such table.
    Csv(std::string_view bytes, std::string source, Pairs pairs);

    /// The rows above the numbers that name the columns.
    [[nodiscard]] const std::vector<CsvRow>& headings() const { return headings_; }
    /// The columns that hold numbers; at least one.
    [[nodiscard]] const std::vector<std::size_t>& number_columns() const { return number_columns_; }
    [[nodiscard]] std::size_t width() const { return width_; }

    /// Visits each row from the first of numbers on.
    void for_each_row(const std::function<void(const CsvRow&)>& visit) const;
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
    void check_decimal_marks() const;

    std::string text_;
    std::string source_;
    char separator_ = ',';
    int first_line_ = 1;
    std::size_t width_ = 0;
    std::vector<CsvRow> headings_;
    std::vector<std::size_t> number_columns_;
};

/// Whether a heading is a word for time, with or without a unit after it.
bool is_time_heading(std::string_view heading);

/// The unit after such a word, in lower case and without brackets; empty if there is none.
std::string time_unit(std::string_view heading);

}  // namespace wavetank
