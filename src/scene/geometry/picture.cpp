#include "scene/geometry/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/data_name.hpp"
#include "io/files.hpp"
#include "io/image_read.hpp"
#include "scene/geometry/drawing.hpp"
#include "scene/geometry/picture_layer.hpp"
#include "scene/geometry/trace.hpp"
#include "scene/lettering.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/defaults.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

struct TracedPicture {
    std::shared_ptr<const PictureLayer> media;
    std::shared_ptr<const PictureLayer> walls;
    bool has_transparency = false;
};

PictureLayer layer_of(const PixelMap& cover, const std::string& source) {
    constexpr std::size_t most_corners = 1'000'000;
    std::optional<std::vector<Contour>> rims = trace_cover(cover, most_corners);
    if (!rims) {
        throw InputError(
            fmt::format("{}: the picture is too detailed: its outlines have over a million corners; blur it "
                        "or scale it down",
                        source));
    }
    return {.pixels = {1.0 * cover.width, 1.0 * cover.height}, .rims = std::move(*rims)};
}

std::optional<double> sole_index_of(const Drawing& drawing) {
    int least = 255;
    int most = 0;
    for (std::size_t n = 0; n < drawing.media.levels.size(); ++n) {
        if (drawing.media.levels[n] < half_covered || drawing.walls.levels[n] >= half_covered) continue;
        least = std::min<int>(least, drawing.paleness.levels[n]);
        most = std::max<int>(most, drawing.paleness.levels[n]);
    }
    return least == most ? std::optional(drawn_index(least)) : std::nullopt;
}

TracedPicture trace_drawing(Drawing drawing, const std::string& source) {
    PictureLayer walls = layer_of(drawing.walls, source);
    for (const Contour& rim : walls.rims) {
        std::vector<float>& depths = walls.depths.emplace_back();
        for (std::size_t n = 0; n < rim.size(); ++n) {
            depths.push_back(static_cast<float>(depth_behind(drawing.walls, rim[n], rim[(n + 1) % rim.size()])));
        }
    }
    TracedPicture traced{.walls = std::make_shared<const PictureLayer>(std::move(walls))};
    PictureLayer media = layer_of(drawing.media, source);
    if (media.rims.empty()) return traced;
    media.sole_index = sole_index_of(drawing);
    if (!media.sole_index) media.index_levels = std::move(drawing.paleness);
    traced.media = std::make_shared<const PictureLayer>(std::move(media));
    return traced;
}

TracedPicture trace_channels(const Image& image) {
    const Vec2 size{1.0 * image.width, 1.0 * image.height};
    PictureLayer media{.pixels = size,
                       .rims = {{{}, {size.x, 0}, size, {0, size.y}}},
                       .index_levels = {image.width, image.height},
                       .damping_levels = {image.width, image.height}};
    std::size_t at = 0;
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x, at += 4) {
            media.index_levels.put(x, y, image.rgba[at]);
            media.damping_levels.put(x, y, image.rgba[at + 2]);
        }
    }
    return {.media = std::make_shared<const PictureLayer>(std::move(media))};
}

TracedPicture trace_picture(const fs::path& file, Convention convention) {
    const bool embedded = is_data_name(file);
    const std::string source = embedded ? "the embedded picture" : file.string();
    const std::string bytes = embedded ? data_bytes(file) : read_file(file, largest_picture_file);
    if (convention == Convention::channels) return trace_channels(decode_image(bytes, source, Tones::stored));
    Image image = decode_image(bytes, source);
    bool has_transparency = false;
    for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
        has_transparency = has_transparency || pixel[3] < half_covered;
        if (convention == Convention::alpha) std::fill_n(pixel, 3, 0);
    }
    Drawing drawing = read_drawing(std::exchange(image, {}));
    TracedPicture traced = trace_drawing(std::move(drawing), source);
    traced.has_transparency = has_transparency;
    return traced;
}

std::shared_ptr<const TracedPicture> held_tracing(const Object& picture, const Folder& folder) {
    const auto trace = [&] {
        return trace_picture(is_data_name(picture.file) ? picture.file : fs::absolute(folder / picture.file),
                             picture.convention);
    };
    return folder.hold(picture.file, fmt::format("tracing {}", static_cast<int>(picture.convention)), trace);
}

void add_layers(const Object& picture, const TracedPicture& traced, const Tank& tank, std::vector<Object>& objects) {
    if (traced.media) {
        objects.push_back({.name = picture.name,
                           .shape = Shape::picture,
                           .center = picture.center,
                           .size = picture.size,
                           .angle = picture.angle,
                           .convention = picture.convention,
                           .material = Material::medium,
                           .index = {.constant = traced.media->sole_index.value_or(1)},
                           .travel = picture.travel,
                           .period = picture.period,
                           .pause = picture.pause,
                           .layer = traced.media,
                           .mapped = !traced.media->sole_index});
        Object& media = objects.back();
        media.visible = picture.visible;
        if (picture.convention == Convention::channels) media.color = picture.color;
        if (tank.is_water()) media.depth = media.mapped ? tank.depth : depth_for_index(tank, media.index);
    }
    if (traced.walls && (picture.invert || !traced.walls->rims.empty())) {
        objects.push_back(picture);
        objects.back().layer = traced.walls;
    }
}

}  // namespace

std::vector<Object> traced_objects(const Scene& scene) {
    std::vector<Object> objects;
    objects.reserve(scene.objects.size());
    for (const Object& object : scene.objects) {
        if (object.shape != Shape::picture || object.layer) {
            objects.push_back(object);
            continue;
        }
        try {
            add_layers(object, *held_tracing(object, scene.folder), scene.tank, objects);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", kind_and_name("object", object.name), error.what()));
        }
    }
    return objects;
}

std::optional<std::string> picture_warning(const Object& picture, const Folder& folder) {
    if (picture.shape == Shape::text) return text_warning(picture);
    if (picture.shape != Shape::picture || picture.file.empty()) return std::nullopt;
    const std::shared_ptr<const TracedPicture> traced = held_tracing(picture, folder);
    const std::string name = is_data_name(picture.file) ? "the embedded picture" : picture.file.filename().string();
    const bool by_alpha = picture.convention == Convention::alpha;
    if (by_alpha && !traced->has_transparency)
        return fmt::format("nothing in {} is transparent, so its shape is a plain rectangle", name);
    if (traced->media || !traced->walls->rims.empty()) return std::nullopt;
    if (by_alpha) return fmt::format("all of {} is transparent, so it makes no walls", name);
    return fmt::format("nothing in {} is dark or blue, so it makes no walls; {}", name,
                       traced->has_transparency ? R"(convention = "alpha" takes what is opaque as its shape)"
                                                : "draw them dark on a light ground");
}

}  // namespace wavetank
