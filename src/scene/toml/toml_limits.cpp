#include "scene/toml/toml_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "io/text.hpp"
#include "scene/scene.hpp"

namespace wavetank {
namespace {

constexpr int most_key_parts = 16;
constexpr int most_dotted_keys = 50'000;
constexpr int most_items = 10'000'000;  // each takes some 200 bytes, and may be written in 2
constexpr std::size_t most_table_names = 200;

/// The place of the last character of the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const bool triple = text.substr(at, 3) == std::string(3, quote);
    const std::string_view mark = text.substr(at, triple ? 3 : 1);
    for (at += mark.size(); at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (text.substr(at).starts_with(mark)) {
            // A long string may end in quotes of its own.
            return triple ? std::min(text.find_first_not_of(quote, at), text.size()) - 1 : at;
        }
    }
    return text.size();
}

class LimitScanner {
public:
    LimitScanner(std::string_view text, Where start) : text_(text), start_(std::move(start)) {}

    void scan() {
        for (; at_ < text_.size(); ++at_) {
            switch (text_[at_]) {
                case '"':
                case '\'': at_ = end_of_string(text_, at_); break;
                case '#': at_ = std::min(text_.find('\n', at_), text_.size()) - 1; break;
                case '.': note_dot(); break;
                case '=': end_key(); break;
                case '[':
                case '{': open(); break;
                case ']':
                case '}': close(); break;
                case ',': count_item(commas_); break;
                case '\n':
                    parts_ = 1;
                    line_start_ = at_;
                    in_value_ = in_value_ && depth_ > 0;
                    break;
                default: break;
            }
        }
    }

private:
    /// Counting tables here refuses too many long before a parser has built them all.
    struct Tally {
        std::string_view name;
        std::string_view plural;
        std::size_t limit;
        std::size_t count = 0;
    };

    void count_table(std::string_view written) {
        const std::string name = lower(trim(written));
        const auto tally = std::ranges::find(tallies_, name == "change" ? "poke" : name, &Tally::name);
        if (tally == tallies_.end() || ++tally->count <= tally->limit) return;
        fail(fmt::format("too many {}: the limit is {}", tally->plural, tally->limit));
    }

    void note_dot() {
        if (++parts_ <= most_key_parts) return;
        fail(fmt::format("too many dots: a key has at most {} parts, and text needs quotes", most_key_parts));
    }

    void count_key() {
        if (parts_ > 1 && ++dotted_keys_ > most_dotted_keys) {
            fail(fmt::format("too many keys with dots: the limit is {}; write a = {{ b = 1 }} for a.b = 1",
                             most_dotted_keys));
        }
        parts_ = 1;
    }

    void end_key() {
        count_key();
        // A key before the first table is one of the scene's own, and may list its tables in braces.
        if (depth_ == 0)
            top_key_ = table_names_.empty() ? text_.substr(line_start_, at_ - line_start_).substr(0, 40) : "";
        in_value_ = true;
    }

    void count_item(int& count) {
        if (++count > most_items) fail(fmt::format("too many values in lists: the limit is {}", most_items));
        parts_ = 1;
    }

    void open() {
        count_item(brackets_);
        if (in_value_ && depth_ == 1 && text_[at_] == '{') count_table(top_key_);
        if (depth_++ == 0) opened_at_ = at_;
    }

    void close() {
        if (depth_ == 0) return;
        --depth_;
        if (depth_ > 0 || in_value_) return;
        count_key();
        if (text_.substr(opened_at_).starts_with("[[")) count_table(text_.substr(opened_at_ + 2, at_ - opened_at_ - 3));
        table_names_.insert(lower(text_.substr(opened_at_, at_ - opened_at_)));
        if (table_names_.size() > most_table_names) {
            fail(fmt::format("too many kinds of table: the limit is {}; repeat [[object]] and the like, unnumbered",
                             most_table_names));
        }
    }

    [[noreturn]] void fail(std::string_view message) const {
        Where where = start_;
        if (where.line > 0) where.line += static_cast<int>(std::ranges::count(text_.substr(0, at_), '\n'));
        where.fail(message);
    }

    std::string_view text_;
    Where start_;
    std::size_t at_ = 0;
    std::size_t opened_at_ = 0;
    std::size_t line_start_ = 0;
    std::string_view top_key_;
    int depth_ = 0;
    int parts_ = 1;
    int dotted_keys_ = 0;
    int commas_ = 0;
    int brackets_ = 0;
    bool in_value_ = false;
    std::set<std::string> table_names_;
    std::array<Tally, 7> tallies_{{{"object", "objects", most_objects},
                                   {"source", "sources", most_sources},
                                   {"probe", "probes", most_probes},
                                   {"screen", "screens", most_screens},
                                   {"note", "notes", most_notes},
                                   {"slider", "sliders", most_sliders},
                                   {"poke", "pokes and changes", most_events}}};
};

}  // namespace

void check_toml_limits(std::string_view text, const Where& start) {
    LimitScanner(text, start).scan();
}

std::string with_lower_flags(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' || text[at] == '\'') {
            at = end_of_string(text, at);
        } else if (text[at] == '#') {
            at = std::min(text.find('\n', at), text.size());
        } else if (text[at] == '=') {
            const std::size_t start = std::min(text.find_first_not_of(" \t", at + 1), text.size());
            const std::string word = lower(std::string_view(text).substr(start, 5));
            if (word.starts_with("true") || word == "false") text.replace(start, word.size(), word);
        }
    }
    return text;
}

}  // namespace wavetank
