#pragma once

#include <array>
#include <vector>

#include "sim/grid/media_map.hpp"

namespace wavetank {

/// What media of different densities make of the masses and the links of cells, apart from walls. Densities are over
/// the tank's, and a lightness is one over that. docs/method.md has the reasons.
class DensityMap {
public:
    /// How far beyond a tile its cells depend on the media.
    static constexpr int reach = 4;

    /// Answers for the tiles of `window`. `media` answers for `reach` beyond it.
    DensityMap(const Painting& painting, const Scene& scene, const Grid& grid, MediaMap& media, Rect window);

    /// The fill of a tile, if one constant medium or none covers it and all that it depends on.
    [[nodiscard]] std::optional<MediaMap::Fill> uniform(Rect tile) const;

    /// Works out a tile, and the ring of cells round it, for the questions below.
    void survey(Rect tile);
    [[nodiscard]] MediaMap::Fill fill(int i, int j) const { return spot(i, j).fill; }
    [[nodiscard]] double density_at_center(int i, int j) const { return spot(i, j).central.fill.density; }
    /// What multiplies a link. It is the same from both of its ends.
    [[nodiscard]] double lightness(int i, int j, std::size_t side) const;

private:
    /// Integrals over some part of a cell.
    struct Sum {
        double lightness = 0;
        double mass = 0;
        double damping = 0;  ///< times the mass, as is the next
        double attenuation = 0;

        void add(const MediaMap::Fill& fill, double weight);
        void add(const Sum& other, double factor);
    };

    /// The line from a cell's centre to the middle of one face.
    struct Half {
        double density = 1;  ///< its mean
        bool mixed = false;  ///< it meets another medium than the centre's
    };

    /// A cell of the tank.
    struct Spot {
        std::span<const MediaMap::Part> parts;
        MediaMap::Part central;  ///< the part that its centre lies in, or else the largest
        double open = 0;         ///< the area that is not wall
        std::array<Half, 4> halves;
        Sum gained;  ///< from its neighbours, less what it gave them
        MediaMap::Fill fill;
    };

    /// The lines through the cells' centres that run along one axis.
    struct CenterLines {
        int first = 0;
        std::vector<Runs> runs;
    };

    /// `x` and `y` count the tank's cells, and run on past its edges.
    [[nodiscard]] Spot& at(int x, int y) { return spots_[(y - rect_.y0) * rect_.width() + x - rect_.x0]; }
    [[nodiscard]] const Spot& at(int x, int y) const { return spots_[(y - rect_.y0) * rect_.width() + x - rect_.x0]; }
    [[nodiscard]] Place spot_of(int i, int j) const;
    [[nodiscard]] const Spot& spot(int i, int j) const { return at(spot_of(i, j)[0], spot_of(i, j)[1]); }

    void find_parts();
    void find_center(int x, int y);
    void guess_center(int x, int y);
    [[nodiscard]] Half half_of(int x, int y, std::size_t side) const;
    void hand_on_light_parts(int x, int y);
    static void finish(Spot& spot);

    const Scene& scene_;
    Grid grid_;
    MediaMap& media_;
    CenterLines rows_;
    CenterLines columns_;
    Rect rect_;
    std::vector<MediaMap::Part> parts_;
    std::vector<Spot> spots_;
};

/// Whether any medium has a density of its own, in a kind of wave that feels it.
bool has_densities(const Scene& scene);

}  // namespace wavetank
