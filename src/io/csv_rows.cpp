#include "io/csv_rows.hpp"

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_row_cells = 20'000;

std::string_view without_blanks(std::string_view cell) {
    constexpr std::string_view no_break = "\u00a0";
    for (cell = trim(cell); cell.starts_with(no_break);) cell = trim(cell.substr(no_break.size()));
    while (cell.ends_with(no_break)) cell = trim(cell.substr(0, cell.size() - no_break.size()));
    return cell;
}

}  // namespace

bool CsvRows::next(CsvRow& row, bool with_blanks) {
    while (!rest_.empty()) {
        row.line = line_;
        row.text = trim(rest_.substr(0, rest_.find('\n')));
        row.cells.clear();
        row.unclosed = row.too_wide = false;
        for (bool more = true; more;) {
            std::string cell = take_cell(row);
            if (row.cells.size() < most_row_cells) {
                row.cells.push_back(std::move(cell));
            } else if (!cell.empty()) {
                row.too_wide = true;
                rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
            }
            more = !rest_.empty() && rest_[0] != '\n';
            if (!rest_.empty()) rest_.remove_prefix(1);
        }
        ++line_;
        const std::size_t all = row.cells.size();
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        row.width = separator_ == ' ' ? row.cells.size() : all;
        if (!row.cells.empty() || (with_blanks && row.width > 1)) return true;
    }
    return false;
}

std::string CsvRows::take_cell(CsvRow& row) {
    const auto separates = [&](char c) { return c == separator_ || (separator_ == ' ' && c == '\t'); };
    while (rest_.starts_with(' ') || (separator_ != '\t' && rest_.starts_with('\t'))) rest_.remove_prefix(1);
    std::string cell = rest_.starts_with('"') ? take_quoted(row) : std::string();
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '\n' && !separates(rest_[end])) ++end;
    cell += rest_.substr(0, end);
    rest_.remove_prefix(end);
    return std::string(without_blanks(cell));
}

std::string CsvRows::take_quoted(CsvRow& row) {
    std::string cell;
    while (true) {
        const std::size_t close = rest_.find('"', 1);
        cell += rest_.substr(1, close - 1);
        row.unclosed = close == std::string_view::npos;
        rest_.remove_prefix(row.unclosed ? rest_.size() : close + 1);
        if (!rest_.starts_with('"')) break;
        cell += '"';
    }
    line_ += static_cast<int>(std::ranges::count(cell, '\n'));
    return cell;
}

std::optional<double> cell_number(std::string_view cell) {
    if (const auto number = parse_number(cell)) return number;
    if (cell.ends_with(',')) return std::nullopt;
    constexpr std::string_view minus = "\u2212";
    std::string plain(cell);
    if (cell.starts_with(minus)) plain.replace(0, minus.size(), "-");
    std::ranges::replace(plain, ',', '.');
    return parse_number(plain);
}

bool is_meant_as_number(std::string_view cell) {
    if (cell_number(cell)) return true;
    constexpr auto failures =
        std::to_array<std::string_view>({"nan", "-nan", "inf", "-inf", "na", "n/a", "null", "#n/a", "#nv", "#n/d"});
    // A spreadsheet's errors, such as #DIV/0! and #NAME?, are words of its user's language.
    const bool error = cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
                       cell.find(' ') == std::string_view::npos;
    if (cell.size() == 10 && cell[4] == '-' && cell[7] == '-') return false;  // a date
    return error || std::ranges::count(failures, lower(cell)) > 0 ||
           (cell.find_first_of("0123456789") < 2 &&
            cell.find_first_not_of("0123456789.,+-eE%' ") == std::string_view::npos);
}

}  // namespace wavetank
