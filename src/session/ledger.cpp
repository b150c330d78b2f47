#include "session/ledger.hpp"

namespace wavetank {

std::size_t scene_bytes(const Scene& scene) {
    std::size_t bytes = sizeof(Scene) + scene.description.size() + scene.sliders.size() * sizeof(Slider);
    for_each_item_list([&]<class T>(std::vector<T> Scene::*list) { bytes += (scene.*list).size() * sizeof(T); });
    for (const Object& object : scene.objects) bytes += object.points.size() * sizeof(Vec2);
    return bytes;
}

bool Ledger::count(const void* block, std::size_t size, int change) {
    if (block == nullptr) return false;
    const int holders = holders_[block] += change;
    if (holders == 0) {
        holders_.erase(block);
        bytes_ -= size;
        return true;
    }
    if (holders != change) return false;
    bytes_ += size;
    return true;
}

void Ledger::count(const Problem& problem, int change) {
    const std::size_t own = problem.tiles.size() * (sizeof(Tile) + (problem.sea ? sizeof(SeaTile) : 0)) +
                            (problem.stretch_x.size() + problem.stretch_y.size()) * sizeof(Stretch);
    if (!count(&problem, own, change)) return;
    const auto arrays = [&](const auto&... blocks) { (count(blocks.get(), sizeof(*blocks), change), ...); };
    for (const Tile& tile : problem.tiles) {
        arrays(tile.medium, tile.links, tile.shore, tile.densities, tile.openings);
        if (tile.damping) count(tile.damping.get(), tile.damping->size() * sizeof(Damping), change);
    }
    if (!problem.sea) return;
    for (const SeaTile& tile : problem.sea->tiles) arrays(tile.depths, tile.flat, tile.bed);
}

}  // namespace wavetank
