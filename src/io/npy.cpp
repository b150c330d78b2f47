#include "io/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/files.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
constexpr int max_npy_side = 16'384;
constexpr std::size_t max_npy_header = 65'535;

/// The text after `key` and its colon in a header, which is a Python dictionary; empty if the key is missing.
std::string_view header_entry(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    return colon == std::string_view::npos ? std::string_view() : trim(header.substr(colon + 1));
}

/// Reads one file from front to back.
class NpyReader {
public:
    explicit NpyReader(const std::filesystem::path& path) : path_(path), file_(open_input(path)) {}

    Array2D read() {
        const std::string header = read_header();
        parse_type(header_entry(header, "descr"));
        parse_shape(header_entry(header, "shape"));
        const std::string_view order = header_entry(header, "fortran_order");
        by_columns_ = order.starts_with("True");
        if (!by_columns_ && !order.starts_with("False")) refuse_header();

        const std::size_t count = static_cast<std::size_t>(array_.rows) * array_.columns;
        std::error_code no_size;
        const std::uintmax_t size = std::filesystem::file_size(path_, no_size);
        if (no_size) refuse("an array must be in a regular file");
        if (size < offset_ + count * item_size_) {
            refuse(fmt::format("the file is truncated: shape ({}, {}) needs {} bytes, and it has {}", array_.rows,
                               array_.columns, offset_ + count * item_size_, size));
        }
        array_.values.resize(count);
        if (kind_ == 'f') read_one_of<float, double>();
        if (kind_ == 'i') read_one_of<std::int8_t, std::int16_t, std::int32_t, std::int64_t>();
        if (kind_ == 'u') read_one_of<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>();
        return std::move(array_);
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("{}: {}", path_.string(), cause));
    }

    [[noreturn]] void refuse_header() const { refuse("the NumPy header is damaged"); }

    std::string take(std::size_t count) {
        std::string bytes(count, '\0');
        if (std::fread(bytes.data(), 1, count, file_.get()) != count) refuse("the file is truncated");
        offset_ += count;
        return bytes;
    }

    std::string read_header() {
        if (take(npy_magic.size()) != npy_magic)
            refuse("this is not a NumPy .npy file; save the array with numpy.save");
        const int major = static_cast<unsigned char>(take(2)[0]);
        if (major < 1 || major > 3) refuse(fmt::format("NumPy format version {} is not one of 1, 2 and 3", major));
        std::size_t size = 0;
        int shift = 0;
        for (const unsigned char byte : take(major == 1 ? 2 : 4)) {
            size |= std::size_t{byte} << shift;
            shift += 8;
        }
        if (size > max_npy_header) refuse_header();
        return take(size);
    }

    void parse_type(std::string_view entry) {
        if (entry.starts_with('[')) refuse("the array holds records; it must be integers, float32 or float64");
        if (!entry.starts_with('\'') && !entry.starts_with('"')) refuse_header();
        const std::string_view type = entry.substr(1, entry.find(entry[0], 1) - 1);
        constexpr auto known =
            std::to_array<std::string_view>({"f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"});
        if (type.find_first_of("<>|") != 0 || std::ranges::count(known, type.substr(1)) == 0) {
            refuse(fmt::format("the array's type is '{}'; it must be integers, float32 or float64",
                               to_utf8(type.substr(0, 16))));
        }
        swapped_ = type[0] != native_order;
        kind_ = type[1];
        item_size_ = type[2] - '0';
    }

    void parse_shape(std::string_view entry) {
        const std::size_t end = entry.find(')');
        if (!entry.starts_with('(') || end == std::string_view::npos) refuse_header();
        std::vector<double> sides;
        for (std::string_view rest = trim(entry.substr(1, end - 1)); !rest.empty();) {
            std::string_view item = rest.substr(0, rest.find(','));
            rest = trim(rest.substr(std::min(item.size() + 1, rest.size())));
            if (item.ends_with('L')) item.remove_suffix(1);  // as Python 2 wrote it
            const double side = parse_number(item).value_or(-1);
            if (side < 0 || side != std::floor(side)) refuse_header();
            sides.push_back(side);
        }
        if (sides.size() != 2) refuse(fmt::format("the array is {}-D; it must be 2-D, (rows, columns)", sides.size()));
        if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > max_npy_side) {
            refuse(fmt::format("the array's shape is ({}, {}); each side must be 1 to 16,384", sides[0], sides[1]));
        }
        array_.rows = static_cast<int>(sides[0]);
        array_.columns = static_cast<int>(sides[1]);
    }

    template <typename... Numbers>
    void read_one_of() {
        ((sizeof(Numbers) == item_size_ ? read_values<Numbers>() : void()), ...);
    }

    template <typename Number>
    void read_values() {
        const int lines = by_columns_ ? array_.columns : array_.rows;
        const int count = by_columns_ ? array_.rows : array_.columns;
        for (int line = 0; line < lines; ++line) {
            std::string bytes = take(count * sizeof(Number));
            for (int i = 0; i < count; ++i) {
                char* const item = &bytes[i * sizeof(Number)];
                if (swapped_) std::reverse(item, item + sizeof(Number));
                Number value = 0;
                std::memcpy(&value, item, sizeof value);
                const std::size_t row = by_columns_ ? i : line;
                const std::size_t column = by_columns_ ? line : i;
                if (std::abs(static_cast<double>(value)) > std::numeric_limits<float>::max()) {
                    refuse(
                        fmt::format("the value at [{}, {}] is {}; it must be finite as a float32", row, column, value));
                }
                array_.values[row * array_.columns + column] = static_cast<float>(value);
            }
        }
    }

    std::filesystem::path path_;
    FileHandle file_;
    std::size_t offset_ = 0;
    std::size_t item_size_ = 0;
    char kind_ = 0;
    bool swapped_ = false;
    bool by_columns_ = false;
    Array2D array_;
};

}  // namespace

Array2D read_npy(const std::filesystem::path& path) {
    return NpyReader(path).read();
}

std::string npy_header(std::int64_t rows, std::int64_t columns, NpyType type) {
    return npy_header(std::array{rows, columns}, type);
}

std::string npy_header(std::span<const std::int64_t> shape, NpyType type) {
    // With the ten bytes before it this makes 128: aligned as NumPy asks, and with room for any shape.
    constexpr char text_size = 118;
    constexpr std::array codes{"f4", "f8", "c8"};
    const std::string text = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}), }}", native_order,
                                         codes.at(static_cast<std::size_t>(type)), fmt::join(shape, ", "));
    std::string header(npy_magic);
    header += {1, 0, text_size, 0};
    return header + fmt::format("{:{}}\n", text, text_size - 1);
}

}  // namespace wavetank
