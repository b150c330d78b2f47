#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wavetank {

/// A signal from a file, to be read at any time and with any bandwidth.
class SampledSignal {
public:
    /// How far a sample makes itself felt, in units of the grain.
    static constexpr int reach = 12;

    /// `rate` overrides the file's own unless it is 0. Throws an InputError if the file is unusable.
    SampledSignal(std::filesystem::path file, std::string column, double rate);

    [[nodiscard]] bool comes_from(const std::filesystem::path& file, const std::string& column, double rate) const {
        return file == file_ && column == column_ && rate == given_rate_;
    }
    [[nodiscard]] double interval() const { return 1 / rate_; }
    [[nodiscard]] double duration() const { return static_cast<double>(values_.size()) / rate_; }

    /// The signal at `time`, without the frequencies above 1/(2·grain). `grain` is at least interval().
    [[nodiscard]] double at(double time, double grain) const;

private:
    std::filesystem::path file_;
    std::string column_;
    double given_rate_;
    double rate_;
    std::vector<float> values_;
};

}  // namespace wavetank
