#include "io/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "io/files.hpp"
#include "io/grids.hpp"
#include "io/image_read.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uintmax_t largest_map_file = 256U << 20U;
constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

[[noreturn]] void refuse_map(const std::string& source, std::string_view cause) {
    throw InputError(fmt::format("{}: {}", source, cause));
}

StoredGrid decode_grey_map(std::string_view bytes, const std::string& source, const std::optional<Vec2>& range) {
    const Image image = decode_image(bytes, source, Tones::grey);
    if (!range) {
        refuse_map(
            source,
            R"(a picture as a map needs the values of black and white, as in { file = "map.png", range = [0, 50] })");
    }
    StoredGrid grid{.array = {image.width, image.height}, .top_first = true};
    grid.array.values.reserve(image.rgba.size() / 4);
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const double level = (image.rgba[at] * 256 + image.rgba[at + 1]) / 65'535.0;
        const bool transparent = image.rgba[at + 2] < 128;
        grid.array.values.push_back(transparent ? no_value : static_cast<float>(std::lerp(range->x, range->y, level)));
    }
    return grid;
}

StoredGrid read_stored(const std::filesystem::path& path, const MapOptions& options, MapOf quantity) {
    const std::string source = path.string();
    const bool numpy = lower_extension(path) == ".npy" || first_bytes(path, 6) == "\x93NUMPY";
    const std::string bytes = numpy ? std::string() : read_file(path, largest_map_file);
    const bool picture = is_image(bytes) || other_image_kind(bytes);
    const std::string text = picture ? std::string() : without_first_lines(to_utf8(bytes), options.skip_lines);
    if (options.range && !picture) refuse_map(source, "range is for a picture; scale multiplies the numbers of a grid");
    if (!numpy && !picture && !is_esri_grid(text)) return decode_csv_grid(bytes, source, options, quantity);
    if (options.columns) refuse_map(source, "columns is for a CSV grid");
    if (!text.empty()) return decode_esri_grid(text, source);
    if (options.skip_lines > 0) refuse_map(source, "skip_lines is for a text file");
    return numpy ? StoredGrid{read_npy(path)} : decode_grey_map(bytes, source, options.range);
}

/// A number that programs write for "no data", if the grid has one that stands well apart from its other values.
std::optional<float> likely_mark(const std::vector<float>& values) {
    constexpr auto marks = std::to_array<float>(
        {-999, -999.9F, -999.25F, -9999, -99'999, -999'999, -32'767, -32'768, -0x1p31F, 9999, 99'999, 32'767, 65'535});
    float least = 0;
    float most = 0;
    for (const float value : values) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
    for (const float extreme : {least, most}) {
        if (std::ranges::count(marks, extreme) == 0 && std::abs(extreme) < 1e30F) continue;
        const auto near = [&](float value) { return value != extreme && value / extreme > 0.9F; };
        const bool alone = std::ranges::count(values, extreme) == std::ssize(values);
        if (!alone && std::ranges::none_of(values, near)) return extreme;
    }
    return std::nullopt;
}

/// Settles a mark that neither the file nor the user has declared. As a depth it is land either way.
void judge_mark(StoredGrid& grid, const std::string& source, bool is_land) {
    const std::optional<float> mark = likely_mark(grid.array.values);
    if (!mark) return;
    const auto doubt = [&](std::string_view outcome) {
        return fmt::format(
            R"({}: {} looks like a mark for no data{}; set no_data = {}, or no_data = "none" if it is a value)", source,
            *mark, outcome, *mark);
    };
    if (*mark > 0 && *mark < 1e30F) return grid.warnings.push_back(doubt(", but is taken as a value"));
    if (*mark > 0 || !is_land) throw InputError(doubt(""));
    grid.no_data = *mark;
    grid.warnings.push_back(doubt(", and is taken as land"));
}

void warn_of_heights(Map& map, const std::string& source, bool is_survey) {
    const auto below = std::ranges::count_if(map.values, [](float value) { return value < 0; });
    const auto above = std::ranges::count_if(map.values, [](float value) { return value > 0; });
    if (below <= above || (above > 0 && !is_survey)) return;
    map.warnings.push_back(fmt::format(
        "{}: most of its depths are negative, and so land; if they are heights above the water, set heights = true",
        source));
}

Map map_of_grid(StoredGrid grid, const std::string& source, const MapOptions& options, MapOf quantity) {
    const bool is_depth = quantity == MapOf::depth;
    if (options.heights && !is_depth) refuse_map(source, "heights is for a depth; scale = -1 turns any map over");
    const double scale = options.heights ? -options.scale : options.scale;
    if (!options.no_data && !options.range) {
        if (grid.no_data) std::ranges::replace(grid.array.values, static_cast<float>(*grid.no_data), no_value);
        judge_mark(grid, source, is_depth && scale > 0);
    }
    Map map{std::move(grid.array), grid.extent, 0, std::move(grid.warnings)};
    const auto is_mark = [](float value, const std::optional<double>& mark) {
        return mark && value == static_cast<float>(*mark);
    };
    for (std::size_t n = 0; n < map.values.size(); ++n) {
        float& value = map.values[n];
        if (is_mark(value, grid.no_data) || is_mark(value, options.no_data)) value = no_value;
        const auto place = [&] { return fmt::format("row {}, column {}", n / map.columns + 1, n % map.columns + 1); };
        if (std::isnan(value) && !is_depth) {
            refuse_map(source,
                       fmt::format("{} has no data, which only a depth can take for land; fill it in", place()));
        }
        if (std::abs(value * scale) > std::numeric_limits<float>::max())
            refuse_map(source, fmt::format("{} is too large at this scale", place()));
        value = static_cast<float>(value * scale);
        map.greatest = std::max(map.greatest, value);
    }
    if (options.top_first.value_or(grid.top_first)) {
        const auto row = [&](std::ptrdiff_t number) { return map.values.begin() + number * map.columns; };
        for (int low = 0; low < map.rows / 2; ++low) std::swap_ranges(row(low), row(low + 1), row(map.rows - 1 - low));
    }
    if (is_depth && scale > 0) warn_of_heights(map, source, map.extent.has_value());
    return map;
}

}  // namespace

Map read_map(const std::filesystem::path& path, const MapOptions& options, MapOf quantity) {
    return map_of_grid(read_stored(path, options, quantity), path.string(), options, quantity);
}

Map map_from(Array2D array, const std::string& source, const MapOptions& options, MapOf quantity) {
    if (options.range || options.columns || options.skip_lines > 0)
        refuse_map(source, "range, columns and skip_lines are for files, and this is an array");
    return map_of_grid({std::move(array)}, source, options, quantity);
}

}  // namespace wavetank
