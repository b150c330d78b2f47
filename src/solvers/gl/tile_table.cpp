#include "solvers/gl/tile_table.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace wavetank {
namespace {

constexpr std::size_t vec4_bytes = 4 * sizeof(float);
constexpr int place_bits = 12;
constexpr int kinds = 3;

// The shaders index these as arrays of vec4.
static_assert(sizeof(MediumRow) == 8 * vec4_bytes && sizeof(LinkRow) == 24 * vec4_bytes);
static_assert(sizeof(Stretch) == 36 * vec4_bytes && sizeof(PmlRow) == 24 * vec4_bytes);
static_assert(sizeof(BedRow) == 108 * vec4_bytes);

/// A row of cells has one coefficient of each kind, so a filter's three share a vec4.
using RowStretch = std::array<std::array<glm::vec4, 3>, tile_side>;

RowStretch by_rows(const Stretch& stretch) {
    RowStretch rows{};
    for (int row = 0; row < tile_side; ++row) {
        const auto packed = [&](const Filter& filter) {
            return glm::vec4(filter.keep[row], filter.gain[row], filter.scale[row], 0);
        };
        rows[row] = {packed(stretch.low), packed(stretch.high), packed(stretch.node)};
    }
    return rows;
}

std::size_t pool_bytes(const Problem& problem) {
    std::size_t bytes = problem.stretch_x.size() * sizeof(Stretch) + problem.stretch_y.size() * sizeof(RowStretch);
    if (problem.sea) {
        std::set<const BedRow*> beds;
        for (const SeaTile& tile : problem.sea->tiles) {
            if (tile.row(0) != nullptr && beds.insert(tile.row(0)).second)
                bytes += tile.bed ? sizeof(Bed) : sizeof(BedRow);
        }
    }
    for (const Tile& tile : problem.tiles)
        bytes += (tile.medium ? sizeof(Medium) : 0) + (tile.links ? sizeof(Links) : 0);
    return bytes;
}

/// Returns where it went, in vec4s.
template <class T>
std::int32_t append(std::vector<std::byte>& pool, const T& item) {
    const auto offset = static_cast<std::int32_t>(pool.size() / vec4_bytes);
    const std::span bytes = std::as_bytes(std::span(&item, 1));
    pool.insert(pool.end(), bytes.begin(), bytes.end());
    return offset;
}

/// A tile of water as shaders/sim/water.glsl reads it, with its kind for its place. Like tiles share a bed.
TileEntry water_entry(const Tile& tile, const SeaTile& sea, std::vector<std::byte>& pool,
                      std::map<const BedRow*, std::int32_t>& beds) {
    const auto [bed, fresh] = beds.emplace(sea.row(0), 0);
    if (fresh) bed->second = sea.bed ? append(pool, *sea.bed) : append(pool, *sea.flat);
    if (!tile.links) return {sea.bed ? 1 : 0, tile.pml_slot, bed->second, 0};
    const std::int32_t links = append(pool, *tile.links);
    append(pool, *tile.medium);
    return {2, tile.pml_slot, bed->second, links};
}

/// The same for a membrane.
TileEntry membrane_entry(const Tile& tile, std::vector<std::byte>& pool) {
    return {(tile.medium ? 1 : 0) + (tile.links ? 1 : 0), tile.pml_slot,
            tile.medium ? append(pool, *tile.medium) : std::bit_cast<std::int32_t>(tile.stiffness),
            tile.links ? append(pool, *tile.links) : std::bit_cast<std::int32_t>(tile.loss)};
}

/// The tiles along an axis that the cells of each one depend on within `steps` steps.
std::vector<std::array<int, 5>> tiles_reached(const Axis& axis, int steps) {
    std::vector<std::array<int, 5>> result;
    for (int tile = 0; tile < axis.tiles(); ++tile) {
        const int first = tile * tile_side;
        const int last = std::min(first + tile_side, axis.total()) - 1;
        const auto home = [&](int cell) { return axis.image(cell).cell / tile_side; };
        // A narrow last tile can lie wholly between the two ends, here or across a periodic edge.
        result.push_back({home(first - steps), home(first - 1), tile, home(last + 1), home(last + steps)});
    }
    return result;
}

}  // namespace

std::size_t TileTable::largest_block(const Problem& problem) {
    return std::max({problem.grid.levels * problem.grid.level_stride() * sizeof(float), pool_bytes(problem),
                     problem.pml_slots() * sizeof(PmlState::value_type)});
}

TileTable::TileTable(const Problem& problem) {
    std::vector<std::byte> pool;
    pool.reserve(pool_bytes(problem));
    for (const auto& stretch : problem.stretch_x) append(pool, stretch.value_or(Stretch{}));
    for (const auto& stretch : problem.stretch_y) append(pool, by_rows(stretch.value_or(Stretch{})));

    std::array<std::vector<TileEntry>, std::size_t{4} * kinds> variants;
    std::map<const BedRow*, std::int32_t> beds;
    for_each_cell({0, 0, problem.grid.x.tiles(), problem.grid.y.tiles()}, [&](int column, int row) {
        const Tile& tile = problem.tile(column, row);
        if (tile.solid()) return;
        TileEntry entry =
            problem.sea ? water_entry(tile, problem.sea->tile(column, row), pool, beds) : membrane_entry(tile, pool);
        const int kind = entry.place;
        const int pml_axes = (problem.stretch_x[column] ? 1 : 0) + (problem.stretch_y[row] ? 2 : 0);
        entry.place = column | row << place_bits | (kind | pml_axes << 2) << 2 * place_bits;
        variants[pml_axes * kinds + kind].push_back(entry);
        features_ = {std::max(features_.greatest_kind, kind), features_.pml_x || problem.stretch_x[column],
                     features_.pml_y || problem.stretch_y[row]};
    });
    for (const std::vector<TileEntry>& variant : variants)
        entries_.insert(entries_.end(), variant.begin(), variant.end());
    open_ = {0, static_cast<int>(variants.front().size())};
    listed_ = static_cast<int>(entries_.size());
    if (entries_.empty()) entries_.push_back({});  // a buffer with no storage cannot be bound
    tiles_.upload<TileEntry>(entries_, GL_STATIC_DRAW);
    pool_.upload<std::byte>(pool, GL_STATIC_DRAW);
}

void TileTable::bind_buffers() const {
    bind(BufferSlot::tiles, tiles_);
    bind(BufferSlot::pool, pool_);
}

const TileTable::Split& TileTable::split(const Problem& problem, const std::vector<bool>& busy, int steps) {
    if (busy == split_for_ || listed_ == 0) return split_;
    split_for_ = busy;
    const int columns = problem.grid.x.tiles();
    const auto across = tiles_reached(problem.grid.x, steps);
    const auto up = tiles_reached(problem.grid.y, steps);
    const auto all_near = [&](int tile, auto test) {
        return std::ranges::all_of(up[tile / columns], [&](int row) {
            return std::ranges::all_of(across[tile % columns],
                                       [&](int column) { return test(row * columns + column); });
        });
    };
    const auto tile_of = [&](const TileEntry& entry) {
        constexpr int mask = (1 << place_bits) - 1;
        return (entry.place >> place_bits & mask) * columns + (entry.place & mask);
    };

    std::vector<bool> fused(problem.tiles.size());
    for (const TileEntry& entry : std::span(entries_).first(open_.count)) {
        const Tile& tile = problem.tiles[tile_of(entry)];
        fused[tile_of(entry)] = all_near(tile_of(entry), [&](int near) {
            const Tile& other = problem.tiles[near];
            return !busy[near] && !other.medium && other.pml_slot < 0 && other.stiffness == tile.stiffness &&
                   other.loss == tile.loss;
        });
    }
    entries_.resize(listed_);
    const auto list = [&](TileRange from, auto wanted) {
        const int first = static_cast<int>(entries_.size());
        for (int n = from.first; n < from.first + from.count; ++n) {
            const TileEntry entry = entries_[n];
            if (wanted(tile_of(entry))) entries_.push_back(entry);
        }
        return TileRange{first, static_cast<int>(entries_.size()) - first};
    };
    split_.fused = list(open_, [&](int tile) { return fused[tile]; });
    // The rim of the singly stepped region goes wrong by a cell a step, so it is a tile wider than what is kept.
    split_.single =
        list(open_, [&](int tile) { return !all_near(tile, [&](int near) -> bool { return fused[near]; }); });
    split_.leftover = list(all(), [&](int tile) { return !fused[tile]; });
    tiles_.upload<TileEntry>(entries_, GL_DYNAMIC_DRAW);
    return split_;
}

}  // namespace wavetank
