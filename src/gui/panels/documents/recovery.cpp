#include "gui/panels/documents/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <fstream>
#include <functional>
#include <map>
#include <random>
#include <system_error>
#include <utility>

#include "gui/panels/documents/paths.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

// Kept work is an ordinary scene file under a few comments of the form "# key: value", with values percent-encoded.
namespace wavetank {
namespace {

constexpr std::size_t most_claims = 20;

std::filesystem::path lock_of(std::filesystem::path file) {
    return file.replace_extension(".lock");
}

std::map<std::string, std::string> heading_of(const std::filesystem::path& file) {
    std::map<std::string, std::string> values;
    std::ifstream stream(file, std::ios::binary);
    for (std::string line; std::getline(stream, line) && line.starts_with("# ");) {
        const std::size_t colon = line.find(": ");
        if (colon != std::string::npos) values[line.substr(2, colon - 2)] = percent_decoded(line.substr(colon + 2));
    }
    return values;
}

std::string age_of(std::filesystem::file_time_type written) {
    const auto minutes =
        std::chrono::duration_cast<std::chrono::minutes>(std::filesystem::file_time_type::clock::now() - written)
            .count();
    if (minutes < 2) return "a moment ago";
    if (minutes < 120) return fmt::format("{} minutes ago", minutes);
    if (minutes / 60 < 48) return fmt::format("{} hours ago", minutes / 60);
    return fmt::format("{} days ago", minutes / 60 / 24);
}

}  // namespace

KeptWork KeptWork::begin_in(const std::filesystem::path& folder) {
    std::error_code ignored;
    create_directories(folder, ignored);
    std::random_device random;
    std::filesystem::path file = folder / fmt::format("{:08x}{:08x}.toml", random(), random());
    std::optional<FileLock> lock = FileLock::take(lock_of(file));
    if (!lock) throw Error(fmt::format("cannot write in {}", shown_path(folder)));
    return {std::move(file), std::move(*lock)};
}

std::vector<KeptWork> KeptWork::abandoned_in(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
    for (const auto& [name, is_folder] : list_folder(folder, std::vector<std::string>{".toml"}).entries) {
        if (!is_folder) files.emplace_back(last_write_time(folder / name, ignored), folder / name);
    }
    std::ranges::sort(files, std::greater());
    std::vector<KeptWork> claimed;
    for (const auto& [written, file] : files) {
        std::optional<FileLock> lock = claimed.size() < most_claims ? FileLock::take(lock_of(file)) : std::nullopt;
        if (!lock) continue;
        KeptWork work(file, std::move(*lock));
        // Its window may have been saving just now.
        if (!exists(file, ignored)) {
            work.discard();
            continue;
        }
        work.title_ = printable(heading_of(file)["title"]);
        work.age_ = age_of(written);
        claimed.push_back(std::move(work));
    }
    return claimed;
}

void KeptWork::write(const Content& content, const std::string& title) {
    OutputFile output(file_);
    const auto add = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) output.write(fmt::format("# {}: {}\n", key, escaped_bytes(value)));
    };
    add("title", title);
    add("folder", full_path(content.scene.folder.path()).string());
    add("builtin", content.origin.builtin);
    add("file", content.origin.file.string());
    add("source", content.origin.source.string());
    add("digest", std::to_string(content.origin.digest));
    output.write("\n" + scene_text(content.scene));
    output.commit();
}

KeptWork::Content KeptWork::read() const {
    auto heading = heading_of(file_);
    Content content{load_scene(file_.string()), {heading["builtin"], heading["file"], heading["source"]}};
    content.scene.folder = std::filesystem::path(heading["folder"]);
    const std::string& digest = heading["digest"];
    std::from_chars(digest.data(), digest.data() + digest.size(), content.origin.digest);
    return content;
}

void KeptWork::discard() {
    std::error_code ignored;
    remove(file_, ignored);
    remove(lock_of(file_), ignored);
}

}  // namespace wavetank
