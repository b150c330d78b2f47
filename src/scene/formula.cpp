#include "scene/formula.hpp"

#include <fmt/core.h>
#include <muParser.h>

#include <cmath>
#include <numbers>
#include <string>

#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// muParser would take "x = 7" as an assignment.
bool assigns(std::string_view text) {
    for (std::size_t n = 0; n < text.size(); ++n) {
        const bool compares = std::string_view("<>=!").find(text[n]) != std::string_view::npos;
        if (compares && n + 1 < text.size() && text[n + 1] == '=') {
            ++n;
        } else if (text[n] == '=') {
            return true;
        }
    }
    return false;
}

/// Any letter case, Python's power sign, and a space before a function's bracket all mean what they seem to.
std::string normalized(std::string_view text) {
    std::string result;
    for (const char letter : lower(text)) {
        if (letter == '(') result.erase(result.find_last_not_of(' ') + 1);
        if (letter == '*' && result.ends_with('*')) {
            result.back() = '^';
        } else {
            result += letter;
        }
    }
    return result;
}

double bessel(double order, double x) {
    constexpr double highest_order = 1000;
    return std::abs(order) <= highest_order && order == std::round(order) ? ::jn(static_cast<int>(order), x) : NAN;
}

}  // namespace

struct Formula::Parser {
    mu::Parser engine;
    double first = 0;
    double second = 0;
};

Formula::Formula(std::string_view text, Of variables) : parser_(std::make_unique<Parser>()) {
    if (trim(text).empty()) throw InputError("it is empty");
    if (assigns(text)) throw InputError("write only what comes after the =, and == to compare");
    mu::Parser& engine = parser_->engine;
    try {
        engine.ClearConst();  // its own pi has 12 digits
        engine.DefineConst("pi", std::numbers::pi);
        engine.DefineConst("e", std::numbers::e);
        engine.DefineFun("floor", static_cast<double (*)(double)>(std::floor));
        engine.DefineFun("ceil", static_cast<double (*)(double)>(std::ceil));
        engine.DefineFun("hypot", static_cast<double (*)(double, double)>(std::hypot));
        engine.DefineFun("pow", static_cast<double (*)(double, double)>(std::pow));
        engine.DefineFun(
            "mod", +[](double a, double b) { return a - b * std::floor(a / b); });
        engine.DefineFun("besselj", bessel);
        engine.DefineVar(variables == Of::time ? "t" : "x", &parser_->first);
        if (variables == Of::position) engine.DefineVar("y", &parser_->second);
        engine.SetExpr(normalized(text));
        engine.Eval();
    } catch (const mu::ParserError& error) {
        throw InputError(fmt::format("{} (it may use {})", trim(error.GetMsg()),
                                     variables == Of::time ? "t and pi" : "x, y and pi"));
    }
    if (engine.GetNumResults() != 1) throw InputError("it has a stray comma; decimals take a point, as in 1.5");
}

Formula::Formula(Formula&&) noexcept = default;
Formula& Formula::operator=(Formula&&) noexcept = default;
Formula::~Formula() = default;

double Formula::operator()(double first, double second) const {
    parser_->first = first;
    parser_->second = second;
    return parser_->engine.Eval();
}

}  // namespace wavetank
