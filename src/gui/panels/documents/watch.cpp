#include "gui/panels/documents/watch.hpp"

#include <system_error>

#include "io/files.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double seconds_between_looks = 0.25;
constexpr std::uintmax_t largest_watched_file = 64U << 20U;

}  // namespace

std::optional<Digest> digest_of(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) return std::nullopt;
    try {
        // FNV-1a, which unlike std::hash is the same for the program that finds it in unsaved work.
        Digest digest = 0xcbf29ce484222325;
        for (const char byte : read_file(file, largest_watched_file)) {
            digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        }
        return digest;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool FileWatch::settled_anew(double seconds) {
    waited_ += seconds;
    if (file_.empty() || waited_ < seconds_between_looks) return false;
    waited_ = 0;
    std::error_code ignored;  // a missing file has a stamp of its own
    const Stamp now{last_write_time(file_, ignored), file_size(file_, ignored)};
    if (std::exchange(seen_, now) == now) return !std::exchange(told_, true);
    told_ = false;
    return false;
}

}  // namespace wavetank
