#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "io/csv.hpp"
#include "io/grids.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr auto esri_keys = std::to_array<std::string_view>(
    {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"});

/// The format is a stream of words, in which a row of the grid may take any number of lines.
class EsriWords {
public:
    EsriWords(std::string_view text, const std::string& source) : rest_(text), source_(source) {}

    /// Empty at the end.
    std::string_view peek() {
        const std::size_t start = rest_.find_first_not_of(" \t\n");
        if (start == std::string_view::npos) return {};
        line_ += std::ranges::count(rest_.substr(0, start), '\n');
        rest_.remove_prefix(start);
        return rest_.substr(0, rest_.find_first_of(" \t\n"));
    }
    std::string_view take() {
        const std::string_view word = peek();
        rest_.remove_prefix(word.size());
        return word;
    }
    double take_number() {
        const std::string_view word = take();
        if (const std::optional<double> number = cell_number(word)) return *number;
        if (lower(word) != "nan" && lower(word) != "-nan") refuse(fmt::format("{} is not a number", cited(word)));
        return std::numeric_limits<double>::quiet_NaN();
    }
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", source_, line_, cause));
    }

private:
    std::string_view rest_;
    const std::string& source_;
    std::ptrdiff_t line_ = 1;
};

using EsriHeader = std::map<std::string, double>;

double entry_or(const EsriHeader& header, const std::string& key, double otherwise) {
    return header.contains(key) ? header.at(key) : otherwise;
}

/// The format has no unit. Small cells at a place that could be a longitude and a latitude are taken to be in degrees.
std::optional<Vec2> esri_extent(const EsriHeader& header, const Array2D& array) {
    constexpr double metres_per_degree = 111'200;
    const double cell = entry_or(header, "cellsize", 0);
    const Vec2 size{array.columns * entry_or(header, "dx", cell), array.rows * entry_or(header, "dy", cell)};
    const Vec2 corner{entry_or(header, "xllcorner", entry_or(header, "xllcenter", 0)),
                      entry_or(header, "yllcorner", entry_or(header, "yllcenter", 0))};
    if (std::isnan(size.x + size.y) || size.x <= 0 || size.y <= 0) return std::nullopt;
    const bool on_globe = std::abs(corner.x) <= 360 && std::abs(corner.y) <= 90 && length(corner) > 1;
    if (!on_globe || size.x >= 0.1 * array.columns) return size;
    return Vec2{size.x * std::cos(radians(corner.y + size.y / 2)), size.y} * metres_per_degree;
}

}  // namespace

bool is_esri_grid(std::string_view text) {
    const std::string start = lower(trim(text).substr(0, 6));
    return (start.starts_with("ncols") || start.starts_with("nrows")) && start.find_first_of(" \t") == 5;
}

StoredGrid decode_esri_grid(std::string_view text, const std::string& source) {
    EsriWords words(text, source);
    EsriHeader header;
    while (!words.peek().empty() && !is_meant_as_number(words.peek())) {
        const std::string key = lower(words.take());
        if (std::ranges::count(esri_keys, key) == 0 || header.contains(key))
            words.refuse(fmt::format("{} has no place in the header of an ESRI grid", cited(key)));
        header[key] = words.take_number();
    }
    const auto side = [&](const std::string& key) {
        const double count = entry_or(header, key, 0);
        if (count < 1 || count > max_grid_file_side || count != std::floor(count))
            words.refuse(fmt::format("the header needs {}, a whole number from 1 to 16,384", key));
        return static_cast<int>(count);
    };
    StoredGrid grid{.array = {side("ncols"), side("nrows")}, .top_first = true};
    grid.extent = esri_extent(header, grid.array);
    const double no_data = entry_or(header, "nodata_value", -9999);
    // Writers print the greatest float32 with few digits, which may put it out of range.
    constexpr double most = std::numeric_limits<float>::max();
    grid.no_data = std::clamp(no_data, -most, most);
    const std::size_t count = static_cast<std::size_t>(grid.array.columns) * grid.array.rows;
    std::vector<float>& values = grid.array.values;
    while (values.size() < count && !words.peek().empty()) {
        double value = words.take_number();
        if (std::abs(no_data) > 1e30 && std::abs(value / no_data - 1) < 1e-5) value = *grid.no_data;
        if (std::abs(value) > most) words.refuse(fmt::format("{} is too large", value));
        values.push_back(static_cast<float>(value));
    }
    if (values.size() < count || !words.peek().empty()) {
        words.refuse(fmt::format("the header promises {} rows of {} numbers, and the file {}", grid.array.rows,
                                 grid.array.columns, values.size() < count ? "ends too soon" : "has more"));
    }
    return grid;
}

}  // namespace wavetank
