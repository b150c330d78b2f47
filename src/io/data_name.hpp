#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// A picture that is in no file yet travels in its own name: "data:image/png;base64,iVBOR…".
namespace wavetank {

/// The bytes that base64 text stands for, in either alphabet and with or without padding, if that is what it is.
std::optional<std::string> from_base64(std::string_view text);

/// In the standard alphabet, with padding.
std::string to_base64(std::string_view bytes);

/// The name that holds a PNG, given in base64.
std::filesystem::path data_name(std::string_view base64);

bool is_data_name(const std::filesystem::path& name);

/// The bytes in a data: name. Throws an InputError if it is damaged.
std::string data_bytes(const std::filesystem::path& name);

}  // namespace wavetank
