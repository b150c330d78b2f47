#include "io/csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "io/text.hpp"

namespace wavetank {
namespace {

bool has_any(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

bool is_whole(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_comment(const CsvRow& row) {
    return (row.cell(0).starts_with('#') && !is_meant_as_number(row.cell(0))) || row.cell(0).starts_with("```");
}

std::ptrdiff_t numbers_in(const CsvRow& row) {
    return is_comment(row) ? 0 : std::ranges::count_if(row.cells, [](auto& cell) { return !!cell_number(cell); });
}

bool is_all_numbers(const CsvRow& row) {
    return std::ranges::all_of(row.cells, [](auto& cell) { return cell.empty() || is_meant_as_number(cell); });
}

/// In a single column, only its spelling tells a spoilt first value, such as "0.5 V", from a heading.
bool is_spoilt_number(const CsvRow& row) {
    const std::string cell = lower(row.cell(0));
    const std::size_t mark = cell.find_first_of(".,");
    const bool decimal = mark != std::string::npos && is_whole(cell.substr(mark + 1, 1));
    return row.cells.size() == 1 && decimal && (cell[0] < 'a' || cell[0] > 'z') && std::ranges::count(cell, ' ') < 2;
}

/// Where spaces part the cells, a unit in brackets belongs to the word before it.
void join_words(std::vector<std::string>& cells, std::size_t width) {
    if (cells[0].empty()) cells.erase(cells.begin());
    for (std::size_t n = cells.size(); n-- > 1 && cells.size() > width;) {
        if (cells[n].find_first_of("([") != 0) continue;
        cells[n - 1] += ' ' + cells[n];
        cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(n));
    }
}

/// The fullest of the last few rows of numbers, because the very last may be cut short.
const CsvRow* model_row(const std::vector<CsvRow>& rows) {
    const CsvRow* model = nullptr;
    const auto meant = [](const CsvRow& row) { return std::ranges::count_if(row.cells, is_meant_as_number); };
    for (std::size_t n = rows.size(), seen = 0; n-- > 0 && seen < 3;) {
        if (numbers_in(rows[n]) == 0) continue;
        if (model == nullptr || meant(rows[n]) > meant(*model)) model = &rows[n];
        ++seen;
    }
    return model;
}

/// As in 12,345.
bool may_be_thousands(std::string_view cell) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const std::size_t comma = cell.find(',');
    return comma >= 1 && comma <= 3 && cell[0] != '0' && cell.size() == comma + 4 && is_whole(cell.substr(comma + 1));
}

}  // namespace

bool is_time_heading(std::string_view heading) {
    constexpr auto words =
        std::to_array<std::string_view>({"time", "t", "times", "timestamp", "second", "seconds", "zeit", "temps",
                                         "tiempo", "tempo", "tijd", "tid", "x-axis"});
    return std::ranges::count(words, lower(heading.substr(0, heading.find_first_of(" \n_([/,")))) > 0;
}

bool names_unit(const CsvRow& row, std::initializer_list<std::string_view> units) {
    std::string_view before;
    for (std::string_view rest = row.text; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t,;|:=.#\"'()[]/_"));
        if (std::ranges::count(units, word) > 0 && !cell_number(before)) return true;
        if (!word.empty()) before = word;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return false;
}

std::string cited(std::string_view text) {
    std::size_t end = std::min({text.size(), text.find('\n'), std::size_t{40}});
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
    return fmt::format("\"{}{}\"", text.substr(0, end), end < text.size() ? "…" : "");
}

Csv::Csv(std::string_view bytes, std::string source, Pairs pairs, int skip_lines) : source_(std::move(source)) {
    if (bytes.starts_with("PK\3\4") && bytes.find(".npy") != std::string_view::npos)
        refuse(0, "this is an archive of NumPy arrays; save the array with numpy.save");
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        refuse(0, "this is a workbook or an archive; unpack it, or save the sheet as CSV");
    if (bytes.size() > largest_csv_file) refuse(0, "the file is larger than the limit of 64 MiB for a CSV");
    text_ = without_first_lines(to_utf8(bytes), skip_lines);
    if (text_.find('\0') != std::string::npos) refuse(0, "this is not a text file, so it is no CSV");
    choose_separator();
    if (separator_ == ',') settle_pairs(pairs);
    find_table();
    find_headings();
    std::erase_if(notes_, [](const CsvRow& note) { return note.text.starts_with("sep="); });  // Excel's hint
    check_decimal_marks();
}

std::vector<CsvRow> Csv::first_rows(char separator) const {
    std::vector<CsvRow> rows;
    CsvRows reader(text_, separator);
    std::size_t cells = 0;
    for (CsvRow row; rows.size() < 200 && cells < 100'000 && reader.next(row); cells += row.cells.size())
        rows.push_back(row);
    return rows;
}

/// The separator is the one that leaves the most numbers. Commas may be decimal, so they lose a tie.
void Csv::choose_separator() {
    std::ptrdiff_t most = -1;
    for (const char separator : {';', '\t', '|', ' ', ','}) {
        std::vector<CsvRow> rows = first_rows(separator);
        std::erase_if(rows, is_comment);
        std::ptrdiff_t numbers = 0;
        // Notes may be parted in any way, so only the last rows count.
        for (const CsvRow& row : std::span(rows).last(std::min<std::size_t>(rows.size(), 3)))
            numbers += separator != ' ' || is_all_numbers(row) ? numbers_in(row) : 0;
        if (numbers > std::exchange(most, std::max(most, numbers))) separator_ = separator;
    }
}

/// Rows such as 1,5 are two columns of whole numbers, or one with decimal commas.
void Csv::settle_pairs(Pairs pairs) {
    CsvRows reader(text_, ',');
    std::size_t named = 0;
    std::optional<CsvRow> pair;
    bool decimals = false;
    bool rising = true;
    double last = -std::numeric_limits<double>::infinity();
    for (CsvRow row; reader.next(row);) {
        if (numbers_in(row) == 0) {
            if (!pair && (!is_comment(row) || row.cells.size() > 1)) named = row.cells.size();
            continue;
        }
        const std::string_view whole = row.cell(0);
        const std::string_view fraction = row.cell(1).substr(0, row.cell(1).find_first_of("eE"));
        const bool fits = row.cells.size() == 2 ? is_whole(fraction) : row.cells.size() < 2;
        if (!fits || has_any(whole, ".,") || !cell_number(whole)) return;
        if (row.cells.size() == 2 && !pair) pair = row;
        decimals = decimals || whole == "-0" || (fraction.size() > 1 && fraction[0] == '0');
        rising = rising && *cell_number(whole) > std::exchange(last, *cell_number(whole));
    }
    if (!pair || named > 1 || (pairs == Pairs::columns && !decimals)) return;
    if (!decimals && (named == 0 || rising)) {
        refuse(pair->line,
               "{} may be two columns or one number with a decimal comma; put a heading over each column, or write "
               "decimals with a point",
               cited(pair->text));
    }
    separator_ = ';';
}

void Csv::find_table() {
    const std::vector<CsvRow> rows = first_rows(separator_);
    if (rows.empty()) refuse(0, "the file is empty, or skip_lines leaves nothing of it");
    if (rows.back().unclosed) refuse(rows.back().line, "a quote is opened and never closed");
    const CsvRow* model = model_row(rows);
    if (model == nullptr) refuse(0, "there are no rows of plain numbers at its start; skip_lines passes over a header");
    for (std::size_t column = 0; column < model->cells.size(); ++column) {
        if (is_meant_as_number(model->cells[column])) number_columns_.push_back(column);
    }
    const auto filled = [&](const CsvRow& row) {
        if (is_comment(row) || (is_time_heading(row.cell(0)) && &row != model)) return std::ptrdiff_t{0};
        return std::ranges::count_if(number_columns_, [&](std::size_t n) { return is_meant_as_number(row.cell(n)); });
    };
    const auto full = std::ranges::find(rows, std::ssize(number_columns_), filled);
    // A faulty row of the table must not pass for a note.
    auto first = std::ranges::find_if(rows.begin(), full, is_all_numbers);
    const auto is_faulty = [&](const CsvRow& row) {
        if (model->cells.size() == 1 && !is_comment(row)) return is_spoilt_number(row) || is_all_numbers(row);
        return filled(row) > 0 && (row.cells.size() >= full->cells.size() || is_meant_as_number(row.cell(0)));
    };
    while (first != rows.begin() && is_faulty(first[-1])) --first;
    first_line_ = first->line;
    first_full_line_ = full->line;
    width_ = std::max(full->cells.size(), model->cells.size());
    notes_.assign(rows.begin(), first);
    if (notes_.empty()) return;
    header_lines_ = notes_.back().line;
    const std::size_t named = notes_.back().cells.size();
    if (separator_ == ',' && named > 1 && named <= number_columns_.back() && width_ <= 2 * named &&
        numbers_in(notes_.back()) == 0 && !has_any(model->text, ".")) {
        refuse(model->line,
               "this row has {} cells under {} headings; where commas part the cells, write decimals with a point, or "
               "else set skip_lines = {}",
               model->cells.size(), named, header_lines_);
    }
}

/// They are the notes that span the table, up to the one that names the time. One with numbers holds settings.
void Csv::find_headings() {
    for (std::size_t n = notes_.size(); n-- > 0;) {
        CsvRow row = notes_[n];
        if (is_comment(row)) row.cells[0] = std::string(trim(row.cell(0).substr(1)));
        if (separator_ == ' ') join_words(row.cells, width_);
        const auto time = std::ranges::find_if(row.cells, is_time_heading);
        const auto numbered = [&](std::size_t column) { return cell_number(row.cell(column)).has_value(); };
        // Words that outnumber the columns cannot be matched with them.
        if (row.cells.size() <= number_columns_.back() || (separator_ == ' ' && row.cells.size() > width_)) continue;
        if (time == row.cells.end() && std::ranges::any_of(number_columns_, numbered)) return;
        width_ = std::max(width_, row.cells.size());
        // Any line spans a single column, so there all but a short last one stay notes too.
        if (width_ > 1 || (headings_.empty() && !has_any(row.text, ":=") && std::ranges::count(row.text, ' ') < 2))
            notes_.erase(notes_.begin() + static_cast<std::ptrdiff_t>(n));
        headings_.insert(headings_.begin(), row);
        if (time != row.cells.end() && !lower(*time).starts_with("second")) return;
    }
}

bool Csv::is_setting(const CsvRow& note, bool with_unit) const {
    const auto is_entry = [](const CsvRow& row) { return row.cells.size() == 2 && numbers_in(row) == 1; };
    if (is_entry(note) && std::ranges::count_if(notes_, is_entry) > 1) return true;
    if (with_unit && note.cells.size() == 3 && numbers_in(note) == 1 && cell_number(note.cell(1))) return true;
    const std::size_t mark = note.text.find_first_of(":=");
    if (is_comment(note) || mark == std::string_view::npos || has_any(note.text.substr(0, mark), "0123456789"))
        return false;
    constexpr auto labels = std::to_array<std::string_view>({"year", "date", "run", "trial", "version"});
    if (std::ranges::count(labels, lower(trim(note.text.substr(0, mark)))) > 0) return false;
    const std::string_view value = trim(note.text.substr(mark + 1));
    return cell_number(value.substr(0, with_unit ? value.find(' ') : value.find_last_not_of(",;") + 1)).has_value();
}

/// In 1,234 and 1.234 the mark may also be there to group thousands.
void Csv::check_decimal_marks() const {
    std::pair<int, std::string> comma;
    std::pair<int, std::string> point;
    bool surely_decimal = separator_ == ';';
    if (!has_any(text_, separator_ == ',' ? "\"" : ",")) return;
    for_each_row([&](const CsvRow& row) {
        for (const std::size_t column : number_columns_) {
            const std::string_view cell = row.cell(column);
            if (!has_any(cell, ".,") || !cell_number(cell)) continue;
            if (auto& first = has_any(cell, ",") ? comma : point; first.first == 0)
                first = {row.line, std::string(cell)};
            surely_decimal = surely_decimal || (has_any(cell, ",") && !may_be_thousands(cell));
        }
    });
    if (comma.first > 0 && point.first > 0) {
        refuse(std::max(comma, point).first,
               "{} has a comma and {} a point; use one decimal mark, and none between thousands", cited(comma.second),
               cited(point.second));
    }
    if (comma.first > 0 && !surely_decimal) {
        refuse(comma.first,
               "the comma in {} may mark decimals or thousands; write decimals with a point, and nothing between "
               "thousands",
               cited(comma.second));
    }
}

void Csv::for_each_row(const std::function<void(const CsvRow&)>& visit, bool with_blanks) const {
    CsvRows reader(text_, separator_);
    for (CsvRow row; reader.next(row, with_blanks);) {
        if (row.line <= header_lines_ || is_comment(row)) continue;
        if (row.unclosed) refuse(row.line, "a quote is opened and never closed");
        if (row.too_wide) refuse(row.line, "this row has too many cells; the limit is 16,384");
        if (row.cells.size() > width_) {
            refuse(row.line, "this row has {} cells, and the table has {} columns{}", row.cells.size(), width_,
                   separator_ == ',' ? "; write decimals with a point" : "");
        }
        visit(row);
    }
}

double Csv::number(const CsvRow& row, std::size_t column) const {
    const std::string_view cell = row.cell(column);
    const std::optional<double> value = cell_number(cell);
    if (value && std::abs(*value) <= std::numeric_limits<float>::max()) return *value;
    if (value) refuse(row.line, "column {} holds {}, which is too large", column + 1, cited(cell));
    std::string mend = cell.empty() ? "fill it in, or delete the row" : "mend it, or delete the row";
    if (has_any(cell, "0123456789")) mend = "write it plainly, with no unit and nothing between thousands";
    if (row.line < first_full_line_) {
        mend += fmt::format(", or if the table begins below this, set skip_lines = {}", first_full_line_ - 1);
    } else if (numbers_in(row) == 0 && row.cells.size() > 1) {
        mend += fmt::format(", or if these are the table's headings, set skip_lines = {}", row.line - 1);
    }
    if (cell.empty()) refuse(row.line, "column {} is empty; {}", column + 1, mend);
    refuse(row.line, "column {} holds {}, which is not a number; {}", column + 1, cited(cell), mend);
}

}  // namespace wavetank
