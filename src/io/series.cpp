#include "io/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

#include "io/npy.hpp"
#include "io/table.hpp"
#include "io/wav.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::int64_t max_wav_size = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t max_wav_channels = 32'767;  // the bytes of a row must fit 16 bits

/// Reads the rows back from a spool, and calls `visit(time, values)` with each.
template <typename Visit>
void replay_rows(OutputFile& spool, std::int64_t rows, std::size_t columns, Visit visit) {
    spool.close();
    const FileHandle file = open_input(spool.temporary());
    double time = 0;
    std::vector<float> values(columns);
    for (std::int64_t row = 0; row < rows; ++row) {
        if (std::fread(&time, sizeof time, 1, file.get()) != 1 ||
            (columns > 0 && std::fread(values.data(), sizeof(float), columns, file.get()) != columns)) {
            throw Error(fmt::format("{}: cannot read back the rows written so far", spool.path().string()));
        }
        visit(time, values);
    }
}

}  // namespace

SeriesWriter::Format SeriesWriter::format_of(const std::filesystem::path& path, std::size_t names) {
    const std::string extension = lower_extension(path);
    if (extension == ".csv") return Format::csv;
    if (extension == ".npy") return Format::npy;
    if (extension != ".wav")
        throw InputError(fmt::format("{}: the name must end in .csv, .npy or .wav", path.string()));
    if (names < 1 || names > max_wav_channels) {
        throw InputError(
            fmt::format("{}: a WAV file needs 1 to 32,767 probes, and there are {}", path.string(), names));
    }
    return Format::wav;
}

SeriesWriter::SeriesWriter(const std::filesystem::path& path, std::vector<std::string> names)
    : names_(std::move(names)), format_(format_of(path, names_.size())), file_(path) {
    if (format_ != Format::csv) {
        spool_.emplace(scratch_for(file_));
        return;
    }
    std::string header = "time";
    for (const std::string& name : names_) header += ',' + csv_field(name);
    file_.write(header + '\n');
}

void SeriesWriter::add(double time, std::span<const float> values) {
    assert(values.size() == names_.size());
    if (rows_++ == 0) {
        first_time_ = time;
    } else {
        least_gap_ = std::min(least_gap_, time - last_time_);
        greatest_gap_ = std::max(greatest_gap_, time - last_time_);
    }
    last_time_ = time;
    if (!spool_) {
        fmt::memory_buffer line;
        fmt::format_to(fmt::appender(line), "{}", time);
        for (const float value : values) fmt::format_to(fmt::appender(line), ",{}", value);
        line.push_back('\n');
        file_.write(std::string_view(line.data(), line.size()));
        return;
    }
    if (format_ == Format::wav && wav_header_size + rows_ * 2 * std::ssize(values) > max_wav_size) {
        throw Error(fmt::format("{}: a WAV file holds at most 4 GiB; write a .npy instead", file_.path().string()));
    }
    for (const float value : values) {
        if (std::isfinite(value)) peak_ = std::max(peak_, std::abs(value));
    }
    spool_->write(std::as_bytes(std::span(&time, 1)));
    spool_->write(std::as_bytes(values));
}

void SeriesWriter::close() {
    if (spool_) {
        format_ == Format::npy ? write_npy(*spool_) : write_wav(*spool_);
        spool_.reset();
    }
    file_.close();
}

void SeriesWriter::commit() {
    close();
    file_.commit();
}

void SeriesWriter::write_npy(OutputFile& spool) {
    file_.write(npy_header(rows_, 1 + std::ssize(names_), NpyType::float64));
    std::vector<double> row(1 + names_.size());
    replay_rows(spool, rows_, names_.size(), [&](double time, std::span<const float> values) {
        row[0] = time;
        std::ranges::copy(values, row.begin() + 1);
        file_.write(std::as_bytes(std::span(row)));
    });
}

double SeriesWriter::mean_rate() const {
    return last_time_ > first_time_ ? static_cast<double>(rows_ - 1) / (last_time_ - first_time_) : 1;
}

std::int64_t SeriesWriter::wav_rate() const {
    const std::int64_t max_rate = max_wav_size / (2 * std::ssize(names_));  // the bytes a second must fit 32 bits
    return std::llround(std::clamp(mean_rate(), 1.0, static_cast<double>(max_rate)));
}

std::optional<std::string> SeriesWriter::warning() const {
    constexpr double tolerance = 1e-3;  // under 2 cents of pitch
    if (format_ != Format::wav || rows_ < 2) return std::nullopt;
    std::string cause;
    if (greatest_gap_ > (1 + tolerance) * least_gap_) {
        cause = fmt::format("the time step varies from {:g} to {:g} s", least_gap_, greatest_gap_);
    } else if (std::abs(static_cast<double>(wav_rate()) / mean_rate() - 1) > tolerance) {
        cause = fmt::format("1/dt is {:g} Hz", mean_rate());
    } else {
        return std::nullopt;
    }
    return fmt::format(
        "{}: {}, which does not fit a WAV file, so its sample rate of {} Hz is wrong; a .csv or .npy has the true "
        "times",
        file_.path().string(), cause, wav_rate());
}

void SeriesWriter::write_wav(OutputFile& spool) {
    file_.write(wav_header(rows_, std::ssize(names_), wav_rate()));

    const double gain = peak_ > 0 ? 32'767.0 / peak_ : 0;
    std::string row;
    replay_rows(spool, rows_, names_.size(), [&](double /*time*/, std::span<const float> values) {
        row.clear();
        for (const float value : values)
            append_little_endian(row, std::isfinite(value) ? std::lround(value * gain) : 0, 2);
        file_.write(row);
    });
}

}  // namespace wavetank
