#include "scene/import/picture.hpp"

#include <algorithm>
#include <utility>

#include "io/image_read.hpp"
#include "io/text.hpp"
#include "scene/geometry/painting.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/import/channel_sources.hpp"

namespace wavetank {
namespace {

constexpr double picture_length = 10;
/// Gives 10 cells to a wavelength in the slowest blue.
constexpr int least_picture_cells = 400;
constexpr double picture_frequency = 2;

/// A whole number of cells to a pixel, unless the picture is very large.
Tank tank_for(const Image& image, int most_cells) {
    const int longer = std::max(image.width, image.height);
    const int cells = longer > most_cells ? most_cells : longer * ((least_picture_cells + longer - 1) / longer);
    const auto cells_in = [&](int pixels) {
        return std::max(static_cast<int>(std::lround(1.0 * pixels * cells / longer)), min_grid_side);
    };
    const int columns = cells_in(image.width);
    return {.size = {picture_length * columns / cells, picture_length * cells_in(image.height) / cells},
            .resolution = columns,
            .edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing}};
}

/// A coarse map of a drawing, to find room for a source in.
class Survey {
public:
    explicit Survey(const Scene& scene)
        : columns_(std::max(1, static_cast<int>(scene.tank.size.x / step_))),
          rows_(std::max(1, static_cast<int>(scene.tank.size.y / step_))),
          origin_((scene.tank.size - Vec2{columns_ - 1.0, rows_ - 1.0} * step_) / 2),
          contents_(static_cast<std::size_t>(columns_) * rows_) {
        const std::vector<Object> objects = traced_objects(scene);
        const std::vector<Runs> lines = Painting(objects, step_).scan({Lines::Kind::rows, origin_.y, step_, rows_});
        for (int y = 0; y < rows_; ++y) {
            for (const Run& run : lines[y]) {
                const int end = std::min(columns_ - 1, static_cast<int>(std::lround((run.to - origin_.x) / step_)));
                for (int x = std::max(0, static_cast<int>(std::lround((run.from - origin_.x) / step_))); x <= end;
                     ++x) {
                    Content& content = contents_[y * columns_ + x];
                    content = std::max(content, objects[run.object].is_wall() ? Content::wall : Content::medium);
                }
            }
        }
    }

    enum class Content { water, medium, wall };

    [[nodiscard]] double share_of(Content content) const {
        return static_cast<double>(std::ranges::count(contents_, content)) / static_cast<double>(contents_.size());
    }

    /// The place that is furthest from the tank's edges and from all that is at least `obstacle`.
    [[nodiscard]] Vec2 clearing(Content obstacle) const {
        std::vector<double> room(contents_.size());
        const auto room_at = [&](int x, int y) {
            return x < 0 || y < 0 || x >= columns_ || y >= rows_ ? 0 : room[y * columns_ + x];
        };
        const int count = columns_ * rows_;
        for (const int back : {-1, 1}) {
            for (int k = 0; k < count; ++k) {
                const int n = back < 0 ? k : count - 1 - k;
                const int x = n % columns_;
                const int y = n / columns_;
                const double least = std::min(1 + std::min(room_at(x + back, y), room_at(x, y + back)),
                                              1.4 + std::min(room_at(x - 1, y + back), room_at(x + 1, y + back)));
                if (contents_[n] < obstacle) room[n] = back < 0 ? least : std::min(room[n], least);
            }
        }
        // Of places that are about as roomy, one to the left and half-way up.
        const auto merit = [&](int n) {
            const int row = n / columns_;
            return room[n] * (1 - 0.2 * (n % columns_) / columns_ - 0.2 * std::abs(row + 0.5 - rows_ / 2.0) / rows_);
        };
        int best = 0;
        for (int n = 1; n < count; ++n) best = merit(n) > merit(best) ? n : best;
        const int row = best / columns_;
        const Vec2 place = origin_ + Vec2{1.0 * (best % columns_), 1.0 * row} * step_;
        return {std::round(place.x * 100) / 100, std::round(place.y * 100) / 100};
    }

private:
    double step_ = picture_length / 160;
    int columns_;
    int rows_;
    Vec2 origin_;
    std::vector<Content> contents_;
};

void add_drawing_source(Imported& imported, const std::string& source) {
    using enum Survey::Content;
    const Survey survey(imported.scene);
    imported.scene.sources.push_back({.name = "source",
                                      .position = survey.clearing(survey.share_of(water) > 0.25 ? medium : wall),
                                      .frequency = picture_frequency});
    if (survey.share_of(wall) > 0.9 && imported.scene.objects.front().convention == Convention::drawing) {
        imported.warnings.push_back(source +
                                    ": nearly all of it is dark, and so wall; draw dark on light, set invert = true on "
                                    "its object, or for a picture of "
                                    "WaveSimulator2D use `wavetank import --convention channels`");
    }
}

}  // namespace

Imported import_picture(std::string_view bytes, const std::filesystem::path& path, Convention convention) {
    const bool channels = convention == Convention::channels;
    const Image image = decode_image(bytes, path.string(), Tones::stored);
    Imported imported;
    Scene& scene = imported.scene;
    scene.title = to_utf8(path.stem().string());
    scene.folder = path.parent_path();
    scene.tank = tank_for(image, channels ? 2048 : 1024);
    scene.view.mode = ViewMode::flat;
    scene.view.height_scale = 0.6;
    scene.view.poster_time = 9;
    scene.objects.push_back({.name = "picture",
                             .shape = Shape::picture,
                             .center = scene.tank.size / 2,
                             .size = scene.tank.size,
                             .file = path.filename(),
                             .convention = convention});
    if (channels) {
        add_channel_sources(image, path.string(), imported);
    } else {
        add_drawing_source(imported, path.string());
    }
    return imported;
}

Object picture_object(const std::filesystem::path& path, const Tank& tank) {
    const Image image = read_image(path);
    const Vec2 room = tank.true_size();
    const double pixel = 0.6 * std::min(room.x / image.width, room.y / image.height);
    Object picture{.name = to_utf8(path.stem().string()),
                   .shape = Shape::picture,
                   .center = room / 2,
                   .size = {image.width * pixel, image.height * pixel},
                   .file = std::filesystem::absolute(path)};
    traced_objects({.objects = {picture}});  // one that is too detailed is refused here
    return picture;
}

}  // namespace wavetank
