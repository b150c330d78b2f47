#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace wavetank {

class WaveKind;

/// A user's formula, parsed once. Threads that evaluate it take turns.
class Formula {
public:
    enum class Of { position, time };  ///< in x and y, or in t

    /// Throws an InputError, without a location, that says what is wrong with the text.
    Formula(std::string_view text, Of variables);
    /// In variables of the caller's choosing, in lower case. Given `waves`, it may ask for their speeds and lengths.
    Formula(std::string_view text, std::span<const std::string> variables, const WaveKind* waves = nullptr);
    Formula(Formula&&) noexcept;
    Formula& operator=(Formula&&) noexcept;
    ~Formula();

    /// At (x, y), or at t.
    double operator()(double first, double second = 0) const;
    /// `values` starts with one for each variable.
    double operator()(std::span<const double> values) const;

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace wavetank
