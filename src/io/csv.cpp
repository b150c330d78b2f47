#include "io/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool has_letter(std::string_view text, char letter) {
    return text.find(letter) != std::string_view::npos;
}

bool is_whole(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of(decimal_digits) == std::string_view::npos;
}

bool is_comment(const CsvRow& row) {
    return (row.cell(0).starts_with('#') && !is_meant_as_number(row.cell(0))) || row.cell(0).starts_with("```");
}

bool has_number(const CsvRow& row) {
    return !is_comment(row) && std::ranges::any_of(row.cells, [](auto& cell) { return cell_number(cell).has_value(); });
}

struct SeparatorTrial {
    std::ptrdiff_t parted_rows = 0;
    std::ptrdiff_t digits = 0;  ///< in the cells that are numbers
};

SeparatorTrial try_separator(const std::vector<CsvRow>& rows, char separator) {
    SeparatorTrial trial;
    for (const CsvRow& row : rows) {
        // Spaces part the words of a title too.
        if (!has_number(row) || (separator == ' ' && !std::ranges::all_of(row.cells, is_meant_as_number))) continue;
        if (row.cells.size() > 1 || (separator == ';' && row.padded)) ++trial.parted_rows;
        for (const std::string& cell : row.cells) {
            if (cell_number(cell))
                trial.digits += std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
        }
    }
    return trial;
}

/// In a single column, only its spelling tells a spoilt first value, such as "0.5 V", from a heading.
bool is_spoilt_number(const CsvRow& row) {
    const std::string_view cell = row.cell(0);
    if (row.cells.size() > 1 || is_comment(row)) return false;
    if (const std::string start = lower(cell.substr(0, 1)); start >= "a" && start <= "z") return false;
    for (std::size_t n = 1; n + 1 < cell.size(); ++n) {
        const bool decimal =
            has_letter(".,", cell[n]) && is_whole(cell.substr(n - 1, 1)) && is_whole(cell.substr(n + 1, 1));
        if (decimal) return std::ranges::count(cell, ' ') < 2;
    }
    return cell.substr(0, 3) >= "\uff10" && cell.substr(0, 3) <= "\uff19";  // full-width digits
}

/// As in 12,345.
bool may_be_thousands(std::string_view cell) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const std::size_t comma = cell.find(',');
    return comma >= 1 && comma <= 3 && cell[0] != '0' && cell.size() == comma + 4 && is_whole(cell.substr(comma + 1));
}

std::string cited(std::string_view cell) {
    std::size_t end = std::min({cell.size(), cell.find('\n'), std::size_t{40}});
    while (end > 0 && end < cell.size() && (cell[end] & 0xC0) == 0x80) --end;
    return fmt::format("\"{}{}\"", cell.substr(0, end), end < cell.size() ? "…" : "");
}

/// A heading's first word, and the rest without brackets or blanks.
std::pair<std::string, std::string> word_and_unit(std::string_view heading) {
    constexpr std::string_view marks = " \n_([/)],";
    const std::string text = lower(heading);
    const std::size_t end = std::min(text.find_first_of(marks), text.size());
    std::string unit = text.substr(end);
    if (unit.starts_with(" in ")) unit.erase(0, 4);
    std::erase_if(unit, [&](char letter) { return has_letter(marks, letter); });
    return {text.substr(0, end), unit};
}

}  // namespace

bool is_time_heading(std::string_view heading) {
    constexpr auto words = std::to_array<std::string_view>(
        {"time", "t", "times", "timestamp", "seconds", "zeit", "temps", "tiempo", "tempo", "tijd", "tid"});
    return std::ranges::count(words, word_and_unit(heading).first) > 0;
}

std::string time_unit(std::string_view heading) {
    return word_and_unit(heading).second;
}

Csv::Csv(std::string_view bytes, std::string source, Pairs pairs) : source_(std::move(source)) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        refuse(0, "this is a workbook or an archive; save the sheet as CSV");
    }
    if (bytes.size() > largest_csv_file) refuse(0, "the file is larger than the limit of 64 MiB for a CSV");
    text_ = to_utf8(bytes);
    if (has_letter(text_, '\0')) refuse(0, "this is not a text file, so it is no CSV");
    choose_separator();
    if (separator_ == ',') settle_pairs(pairs);
    find_table();
    check_decimal_marks();
}

void Csv::refuse(int line, std::string_view cause) const {
    throw InputError(line > 0 ? fmt::format("{}:{}: {}", source_, line, cause) : fmt::format("{}: {}", source_, cause));
}

std::vector<CsvRow> Csv::first_rows(char separator) const {
    std::vector<CsvRow> rows;
    CsvRows reader(text_, separator);
    std::size_t cells = 0;
    for (CsvRow row; rows.size() < 200 && cells < 100'000 && reader.next(row); cells += row.cells.size()) {
        rows.push_back(row);
    }
    return rows;
}

/// Commas may be decimal, so any other separator wins if it parts most rows and leaves as much that is numbers.
void Csv::choose_separator() {
    const SeparatorTrial commas = try_separator(first_rows(','), ',');
    for (const char separator : {';', '\t', '|', ' '}) {
        const SeparatorTrial other = try_separator(first_rows(separator), separator);
        if (other.parted_rows == 0 || 2 * other.parted_rows < commas.parted_rows) continue;
        if (10 * other.digits < 9 * commas.digits) continue;
        separator_ = separator;
        return;
    }
}

/// Rows such as 1,5 are two columns of whole numbers, or one with decimal commas.
void Csv::settle_pairs(Pairs pairs) {
    CsvRows reader(text_, ',');
    std::size_t named = 0;
    std::optional<CsvRow> first_pair;
    bool decimals = false;
    bool rising = true;
    double last = -std::numeric_limits<double>::infinity();
    for (CsvRow row; reader.next(row);) {
        if (!has_number(row)) {
            if (!first_pair) named = row.cells.size();
            continue;
        }
        const std::string_view whole = row.cell(0);
        const std::string_view fraction = row.cell(1).substr(0, row.cell(1).find_first_of("eE"));
        if (row.cells.size() > 2 || has_letter(whole, '.') || has_letter(whole, ',') || !cell_number(whole)) return;
        if (row.cells.size() == 2 && !is_whole(fraction)) return;
        if (row.cells.size() == 2 && !first_pair) first_pair = row;
        decimals = decimals || whole == "-0" || (fraction.size() > 1 && fraction[0] == '0');
        rising = rising && *cell_number(whole) > std::exchange(last, *cell_number(whole));
    }
    if (!first_pair || named > 1 || (pairs == Pairs::columns && !decimals)) return;
    if (!decimals && (named == 0 || rising)) {
        refuse(first_pair->line,
               fmt::format("{},{} may be two columns or one number with a decimal comma; put a heading over each "
                           "column, or write decimals with a point",
                           first_pair->cell(0), first_pair->cell(1)));
    }
    separator_ = ';';
}

/// The widest of the last few rows of numbers, because the very last may be cut short or a footnote.
const CsvRow* Csv::model_row(const std::vector<CsvRow>& rows) const {
    const CsvRow* model = nullptr;
    const auto numbers_in = [](const CsvRow& row) { return std::ranges::count_if(row.cells, is_meant_as_number); };
    for (std::size_t n = rows.size(), seen = 0; n-- > 0 && seen < 3;) {
        if (rows[n].unclosed) refuse(rows[n].line, "a quote is opened and never closed");
        if (!has_number(rows[n])) continue;
        if (model == nullptr || numbers_in(rows[n]) > numbers_in(*model)) model = &rows[n];
        ++seen;
    }
    if (model == nullptr) refuse(0, rows.empty() ? "the file is empty" : "there are no rows of plain numbers in it");
    return model;
}

void Csv::find_table() {
    std::vector<CsvRow> rows = first_rows(separator_);
    const CsvRow* model = model_row(rows);
    for (std::size_t column = 0; column < model->cells.size(); ++column) {
        if (is_meant_as_number(model->cells[column])) number_columns_.push_back(column);
    }
    const auto filled = [&](const CsvRow& row) {
        if (is_comment(row) || (is_time_heading(row.cell(0)) && &row != model)) return std::ptrdiff_t{0};
        return std::ranges::count_if(number_columns_, [&](std::size_t n) { return is_meant_as_number(row.cell(n)); });
    };
    auto first = std::ranges::find(rows, std::ssize(number_columns_), filled);
    // A row with some of its numbers is a faulty row of the table, and must not pass for a title.
    while (first != rows.begin() && filled(first[-1]) > 0 && first[-1].cells.size() > number_columns_.back() / 2 &&
           (first[-1].cells.size() >= first->cells.size() || is_meant_as_number(first[-1].cell(0)))) {
        --first;
    }
    if (model->cells.size() == 1 && first != rows.begin() && is_spoilt_number(first[-1])) --first;
    first_line_ = first->line;
    width_ = std::max(first->cells.size(), model->cells.size());
    for (auto row = rows.begin(); row != first; ++row) {
        if (row->cells.size() <= number_columns_.back()) continue;
        if (is_comment(*row)) row->cells[0] = std::string(trim(row->cell(0).substr(1)));
        if (separator_ == ' ' && row->cells[0].empty()) row->cells.erase(row->cells.begin());
        width_ = std::max(width_, row->cells.size());
        headings_.push_back(*row);
    }
    const auto pointed = [](const std::string& cell) { return has_letter(cell, '.'); };
    const std::size_t named = first == rows.begin() ? 0 : first[-1].cells.size();
    if (headings_.empty() && separator_ == ',' && named > 1 && width_ <= 2 * named &&
        std::ranges::none_of(model->cells, pointed)) {
        refuse(model->line, fmt::format("this row has {} cells under {} headings; where commas part the cells, write "
                                        "decimals with a point",
                                        model->cells.size(), named));
    }
}

/// In 1,234 and 1.234 the mark may also be there to group thousands.
void Csv::check_decimal_marks() const {
    std::optional<std::pair<int, std::string>> comma;
    std::optional<std::pair<int, std::string>> point;
    bool surely_decimal = separator_ == ';';
    if (!has_letter(text_, separator_ == ',' ? '"' : ',')) return;
    for_each_row([&](const CsvRow& row) {
        for (const std::size_t column : number_columns_) {
            const std::string_view cell = row.cell(column);
            if (!cell_number(cell)) continue;
            if (!point && has_letter(cell, '.')) point.emplace(row.line, cell);
            if (!has_letter(cell, ',')) continue;
            if (!comma) comma.emplace(row.line, cell);
            surely_decimal = surely_decimal || !may_be_thousands(cell);
        }
    });
    if (comma && point) {
        refuse(std::max(comma->first, point->first),
               fmt::format("{} has a comma and {} a point; use one decimal mark, and none between thousands",
                           cited(comma->second), cited(point->second)));
    }
    if (comma && !surely_decimal) {
        refuse(comma->first, fmt::format("the comma in {} may mark decimals or thousands; write decimals with a point, "
                                         "and nothing between thousands",
                                         cited(comma->second)));
    }
}

void Csv::for_each_row(const std::function<void(const CsvRow&)>& visit) const {
    CsvRows reader(text_, separator_);
    for (CsvRow row; reader.next(row);) {
        if (row.line < first_line_ || is_comment(row)) continue;
        if (row.unclosed) refuse(row.line, "a quote is opened and never closed");
        if (row.too_wide) refuse(row.line, "this row has too many cells; the limit is 16,384");
        if (row.cells.size() > width_) {
            refuse(row.line, fmt::format("this row has {} cells, and the table has {} columns{}", row.cells.size(),
                                         width_, separator_ == ',' ? "; write decimals with a point" : ""));
        }
        visit(row);
    }
}

double Csv::number(const CsvRow& row, std::size_t column) const {
    const std::string_view cell = row.cell(column);
    const std::optional<double> value = cell_number(cell);
    if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return *value;
    if (cell.empty()) refuse(row.line, fmt::format("column {} is empty; fill it in, or delete the row", column + 1));
    if (value) refuse(row.line, fmt::format("column {} holds {}, which is too large", column + 1, cited(cell)));
    const bool has_digits = cell.find_first_of(decimal_digits) != std::string_view::npos;
    refuse(row.line, fmt::format("column {} holds {}, which is not a number; {}", column + 1, cited(cell),
                                 has_digits ? "write it plainly, with no unit and nothing between thousands"
                                            : "mend it, or delete the row"));
}

}  // namespace wavetank
