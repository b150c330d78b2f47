#include "scene/geometry/ink.hpp"

#include <fmt/format.h>

#include <utility>

#include "scene/geometry/picture.hpp"
#include "scene/lettering.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::vector<Object> traced_ink(const Source& source, const Folder& folder) {
    Object shape = outline_object(source);
    try {
        picture_warning(shape, folder);  // reads the file, so that an error names the source and not an object
    } catch (const InputError& error) {
        source.where.fail(fmt::format("{}: {}", kind_and_name("source", source.name), error.what()));
    }
    std::vector<Object> layers = traced_objects({.objects = {std::move(shape)}, .folder = folder});
    std::erase_if(layers, [](const Object& layer) { return !layer.is_wall(); });
    return layers;
}

}  // namespace wavetank
