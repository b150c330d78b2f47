#include "session/text_items.hpp"

#include <fmt/format.h>

#include <utility>

#include "scene/lettering.hpp"
#include "scene/schema/schema.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

Item in_role(const Item& item, Role role, const Pen& pen, const Scene& scene) {
    const auto* before = std::get_if<Source>(&item);
    Object shape = before != nullptr ? outline_object(*before) : std::get<Object>(item);
    if (role == Role::object) {
        shape.material = Pen::suiting(scene).material;
        return normalized(std::move(shape));
    }
    // A new point has the signal that suits the tank.
    const Source usual = std::get<Source>(drawn(Tool::source, {shape.center}, pen, scene));
    Source source = with_outline(usual, shape);
    source.name = shape.name;
    source.position = usual.position;
    source.stamp = role == Role::stamp;
    source.softness =
        with_digits(std::min(shape.shape == Shape::text ? shape.height : shape.size.y, scene.tank.size.y) / 60, 2);
    if (before != nullptr) {
        source.amplitude = before->amplitude;
        source.start = before->start;
        source.stop = before->stop;
    }
    return normalized(std::move(source));
}

}  // namespace

std::optional<Role> role_of(const Item& item) {
    if (const auto* source = std::get_if<Source>(&item); source != nullptr && source->has_outline())
        return source->stamp ? Role::stamp : Role::source;
    const auto* object = std::get_if<Object>(&item);
    if (object == nullptr) return std::nullopt;
    const bool drawing = object->shape == Shape::picture && object->convention != Convention::channels;
    return object->shape == Shape::text || drawing ? std::optional(Role::object) : std::nullopt;
}

void add_reveal(Scene& scene, const Source& stamp) {
    constexpr double seconds_of_ripples = 3;
    Object shape = outline_object(stamp);
    shape.name = "logo";
    shape.material = Material::medium;
    if (scene.tank.is_water()) shape.depth = scene.tank.depth;
    shape.color = Color{1, 1, 1};
    shape.visible = false;
    const std::string name = add_items(scene, {normalized(std::move(shape))}).front().name;
    const double time = tidy(stamp.start + seconds_of_ripples * scene.view.time_scale);
    for (const auto& [key, value] : {std::pair{"material", Value::of(std::string("free"))},
                                     {"finish", Value::of(std::string("glow"))},
                                     {"visible", Value::of(true)}}) {
        scene.changes.push_back({.time = time, .key = fmt::format("object.{}.{}", name, key), .value = value});
    }
}

void recast(const ItemId& id, Role role, Editor& editor, Session& session) {
    Scene scene = session.scene();
    const std::optional<Item> item = find_item(scene, id);
    if (!item || role_of(*item).value_or(role) == role) return;
    Item recast_item = in_role(*item, role, editor.pen, scene);
    Selection chosen{id};
    if (recast_item.index() == item->index()) {
        put_items(scene, {&recast_item, 1});
    } else {
        remove_items(scene, {id});
        chosen = add_items(scene, {std::move(recast_item)});
    }
    session.edit(std::move(scene));
    // Its start has most likely passed, and there would be nothing to see.
    if (role == Role::stamp) session.fire({chosen.front().name});
    editor.select(std::move(chosen));
}

}  // namespace wavetank
