#include "scene/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "io/text.hpp"
#include "scene/special.hpp"
#include "scene/spelling.hpp"
#include "scene/wave_kind.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view stray_comma = "it has a stray comma; decimals take a point, as in 1.5";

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

/// muParser would take "0 < x < 5" as (0 < x) < 5, which is always true.
bool chains_comparisons(std::string_view text) {
    std::vector<bool> compared{false};  // for each open bracket
    for (const char letter : text) {
        if (letter == '(') compared.push_back(false);
        if (letter == ')' && compared.size() > 1) compared.pop_back();
        if (std::string_view("&|?:,").find(letter) != std::string_view::npos) compared.back() = false;
        if (letter != '<' && letter != '>') continue;
        if (compared.back()) return true;
        compared.back() = true;
    }
    return false;
}

/// Any letter case, Python's power sign, a textbook's signs and a space before a bracket mean what they seem to.
std::string normalized(std::string_view text) {
    constexpr std::array<std::array<std::string_view, 2>, 8> spellings{
        {{"**", "^"}, {"π", "pi"}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"²", "^2"}, {"³", "^3"}, {"\u00a0", " "}}};
    std::string result;
    for (const char letter : lower(text)) {
        if (letter == '(') result.erase(result.find_last_not_of(' ') + 1);
        result += letter;
        for (const auto& [written, meant] : spellings) {
            if (result.ends_with(written)) result.replace(result.size() - written.size(), written.size(), meant);
        }
    }
    return result;
}

std::string explain(const mu::ParserError& error, const mu::Parser& engine, std::span<const std::string> variables) {
    const std::string token = shortened(trim(error.GetToken()));
    switch (error.GetCode()) {
        case mu::ecUNASSIGNABLE_TOKEN: {
            std::vector<std::string_view> functions;
            for (const auto& function : engine.GetFunDef()) functions.emplace_back(function.first);
            return fmt::format("\"{}\" is unknown; it may use {}{}pi, e and the functions {}", token,
                               fmt::join(variables, ", "), variables.empty() ? "" : ", ", fmt::join(functions, ", "));
        }
        case mu::ecUNEXPECTED_PARENS:
            if (token != "(") return "a ) is out of place";
            [[fallthrough]];
        case mu::ecUNEXPECTED_VAR:
        case mu::ecUNEXPECTED_VAL:
        case mu::ecUNEXPECTED_FUN:
            return fmt::format("a sign is missing before \"{}\"; a product needs *, as in 2*pi", token);
        case mu::ecMISSING_PARENS: return "a ) is missing";
        case mu::ecUNEXPECTED_EOF: return "it stops short";
        case mu::ecUNEXPECTED_ARG:
        case mu::ecUNEXPECTED_ARG_SEP: return std::string(stray_comma);
        default: return shortened(trim(error.GetMsg()));
    }
}

double slits_of(const double* values, int count) {
    if (count < 6 || count > 9) {
        throw mu::ParserError("slits takes count, spacing, width, wavelength, across, ahead, and up to 3 more");
    }
    Slits slits{values[0], values[1], values[2], values[3]};
    if (count > 6) slits.obliquity = values[6];
    if (count > 7) slits.incidence = values[7];
    if (count > 8) slits.distance = values[8];
    return intensity_behind(slits, values[4], values[5]);
}

double row_of(double count, double spacing, double phase_step, double wavelength, double across, double ahead) {
    return intensity_from({count, spacing, phase_step, wavelength}, across, ahead);
}

/// Those of the formula that is being evaluated: before 2.3.4, muParser's functions can carry no data.
thread_local const WaveKind* waves_in_use = nullptr;

template <double (WaveKind::*Property)(double) const>
double of_waves(const double* values, int count) {
    if (count > 2) throw mu::ParserError("a wave's function takes one value, and then perhaps a depth");
    if (!(values[0] >= 0)) return std::nan("");
    if (count == 1) return (waves_in_use->*Property)(values[0]);
    return values[1] > 0 ? (waves_in_use->at_depth(std::min(values[1], 1e20)).*Property)(values[0]) : std::nan("");
}

std::vector<std::string> variables_of(Formula::Of variables) {
    if (variables == Formula::Of::time) return {"t"};
    return {"x", "y"};
}

}  // namespace

struct Formula::Parser {
    mu::Parser engine;
    std::vector<double> values;  ///< at least two
    std::optional<WaveKind> waves;
    std::mutex mutex;  ///< copies of a simulation share their formulas, and may run on different threads

    double evaluate() const {
        waves_in_use = waves ? &*waves : nullptr;
        return engine.Eval();
    }
};

Formula::Formula(std::string_view text, Of variables) : Formula(text, variables_of(variables)) {}

Formula::Formula(std::string_view text, std::span<const std::string> variables, const WaveKind* waves)
    : parser_(std::make_unique<Parser>()) {
    if (trim(text).empty()) throw InputError("it is empty");
    if (text.find('\0') != std::string_view::npos) throw InputError("it has a null character");  // muParser stops there
    if (assigns(text)) throw InputError("write only what comes after the =, and == to compare");
    if (chains_comparisons(text)) throw InputError("compare two things at a time, as in 0 < x && x < 5");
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
        engine.DefineFun("sinc", sinc);
        engine.DefineFun("besselj", bessel);
        engine.DefineFun("besselzero", bessel_zero);
        engine.DefineFun("slits", slits_of);
        engine.DefineFun("row", row_of);
        if (waves != nullptr) {
            parser_->waves = *waves;
            engine.DefineFun("phase_speed", of_waves<&WaveKind::phase_speed>);
            engine.DefineFun("group_speed", of_waves<&WaveKind::group_speed>);
            engine.DefineFun("wavelength", of_waves<&WaveKind::wavelength>);
            engine.DefineFun("frequency", of_waves<&WaveKind::frequency>);
        }
        parser_->values.resize(std::max<std::size_t>(variables.size(), 2));
        for (std::size_t n = 0; n < variables.size(); ++n) engine.DefineVar(variables[n], &parser_->values[n]);
        engine.SetExpr(normalized(text));
        parser_->evaluate();
    } catch (const mu::ParserError& error) {
        throw InputError(explain(error, engine, variables));
    }
    if (engine.GetNumResults() != 1) throw InputError(std::string(stray_comma));
}

Formula::Formula(Formula&&) noexcept = default;
Formula& Formula::operator=(Formula&&) noexcept = default;
Formula::~Formula() = default;

double Formula::operator()(double first, double second) const {
    const std::scoped_lock lock(parser_->mutex);
    parser_->values[0] = first;
    parser_->values[1] = second;
    return parser_->evaluate();
}

double Formula::operator()(std::span<const double> values) const {
    const std::scoped_lock lock(parser_->mutex);
    std::copy_n(values.begin(), std::min(values.size(), parser_->values.size()), parser_->values.begin());
    return parser_->evaluate();
}

}  // namespace wavetank
