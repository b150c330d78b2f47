#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace wavetank {

/// Reads the columns time and NAME.1 to NAME.`count` of a CSV file, as a SeriesWriter writes them, and visits each row.
/// Throws an InputError that names the file and the cause.
void read_traces(const std::filesystem::path& path, std::string_view name, std::size_t count,
                 const std::function<void(double time, std::span<const float> values)>& visit);

}  // namespace wavetank
