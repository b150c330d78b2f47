#include "export/screenshot.hpp"

#include <fmt/format.h>

#include "io/folders.hpp"
#include "scene/toml/save.hpp"
#include "scene/toml/write.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

PngText scene_chunk(const Scene& scene) {
    return {"wavetank scene", scene_text(with_absolute_files(scene))};
}

std::filesystem::path new_capture(const std::filesystem::path& folder, std::string_view extension) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("cannot create the folder {}: {}. Start wavetank with --capture-dir to choose another",
                                folder.string(), error.message()));
    }
    return unused_name(folder, extension);
}

std::filesystem::path save_screenshot(const std::filesystem::path& folder, const Image& image, const Scene& scene) {
    OutputFile file(new_capture(folder, ".png"));
    write_png(file, image, Channels::rgb, scene_chunk(scene));
    file.commit();
    return file.path();
}

}  // namespace wavetank
