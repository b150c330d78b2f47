#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/csv_rows.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

inline constexpr std::uintmax_t largest_csv_file = 64U << 20U;

/// A table of numbers, laid out as notes, then headings, then rows of one shape to the end of the file. Commas,
/// semicolons, tabs, bars or spaces part the cells. Notes are not understood, so whoever reads a table must refuse
/// them, or warn of them, wherever it falls back on a default that they might overrule.
class Csv {
public:
    /// What rows such as 1,5 are taken for when nothing else tells.
    enum class Pairs { columns, unknown };

    /// Throws an InputError that names `source` if the bytes, after `skip_lines` lines, hold no such table.
    Csv(std::string_view bytes, std::string source, Pairs pairs, int skip_lines);
    Csv(const Csv&) = delete;  // the rows point into the text
    Csv& operator=(const Csv&) = delete;

    /// The rows above the numbers that are not headings.
    [[nodiscard]] const std::vector<CsvRow>& notes() const { return notes_; }
    /// The rows that name the columns and give their units.
    [[nodiscard]] const std::vector<CsvRow>& headings() const { return headings_; }
    /// The columns that hold numbers; at least one.
    [[nodiscard]] const std::vector<std::size_t>& number_columns() const { return number_columns_; }
    [[nodiscard]] std::size_t width() const { return width_; }
    /// The line of the first row of numbers.
    [[nodiscard]] int first_line() const { return first_line_; }
    /// The last line of the notes and headings, or 0.
    [[nodiscard]] int header_lines() const { return header_lines_; }

    /// Whether a note is a name with a number, as in "gain = 2", or one of several such as "nx 2". No comment is.
    [[nodiscard]] bool is_setting(const CsvRow& note, bool with_unit = false) const;

    /// Visits each row under the header. Those that hold only separators are left out, unless `with_blanks`.
    void for_each_row(const std::function<void(const CsvRow&)>& visit, bool with_blanks = false) const;
    /// The number in a cell, which fits a float. Throws an InputError that says where, and what is wrong with it.
    [[nodiscard]] double number(const CsvRow& row, std::size_t column) const;

    /// The text after the file's name and the line, which may be 0.
    template <class... Args>
    [[nodiscard]] std::string message(int line, fmt::format_string<Args...> text, Args&&... args) const {
        return fmt::format("{}{}: {}", source_, line > 0 ? fmt::format(":{}", line) : "",
                           fmt::format(text, std::forward<Args>(args)...));
    }
    template <class... Args>
    [[noreturn]] void refuse(int line, fmt::format_string<Args...> cause, Args&&... args) const {
        throw InputError(message(line, cause, std::forward<Args>(args)...));
    }

private:
    [[nodiscard]] std::vector<CsvRow> first_rows(char separator) const;
    void choose_separator();
    void settle_pairs(Pairs pairs);
    void find_table();
    void find_headings();
    void check_decimal_marks() const;

    std::string text_;
    std::string source_;
    char separator_ = ',';
    int header_lines_ = 0;
    int first_line_ = 1;
    int first_full_line_ = 1;  ///< of the first row that has all its numbers
    std::size_t width_ = 0;
    std::vector<CsvRow> notes_;
    std::vector<CsvRow> headings_;
    std::vector<std::size_t> number_columns_;
};

/// Whether a heading is a word for time, with or without a unit after it.
bool is_time_heading(std::string_view heading);

/// Whether one of these units stands in a row with no number before it, as in "depths in cm" but not "30 cm wide".
bool names_unit(const CsvRow& row, std::initializer_list<std::string_view> units);

/// The start of a text, in quotes.
std::string cited(std::string_view text);

}  // namespace wavetank
