#pragma once

#include <filesystem>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "cli/commands.hpp"
#include "io/files.hpp"

// What the commands that measure have in common.
namespace wavetank {

using Json = nlohmann::ordered_json;
using OutputPath = std::optional<std::filesystem::path>;

/// Throws an InputError if two outputs are one file, or one is a file that the scene is made from.
void check_outputs(const SceneOptions& options, const Scene& scene, std::initializer_list<OutputPath> paths);

/// Nothing if there is no path. Throws an InputError if it is not a NumPy file's.
std::optional<OutputFile> open_array(std::string_view option, const OutputPath& path);

/// A summary that is lost fails the command, and a failed command replaces no older file, so commit files after this.
void print_summary(const Json& summary);

/// Prints each warning once, though several runs may give it.
class Warner {
public:
    void operator()(std::span<const std::string> warnings);

private:
    std::set<std::string> given_;
};

}  // namespace wavetank
