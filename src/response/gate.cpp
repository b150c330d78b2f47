#include "response/gate.hpp"

#include <algorithm>
#include <map>

#include "sim/water/forces.hpp"

namespace wavetank {
namespace {

constexpr double vacuum_permeability = 1.25663706e-6;
/// Surface tension carries power along the slope of the surface itself, and the levels carry the rest.
constexpr int tension_layer = water_levels;

/// The share of the flow out through one side of a cell that passes through a screen.
struct FaceShare {
    int i;
    int j;
    std::size_t side;
    double share;
};

/// In a cell, the flow is taken to be linear between opposite faces. That is the gradient of a stream function, so the
/// sum depends only on the screen's ends where nothing is sent or lost.
std::vector<FaceShare> face_shares(const Grid& grid, const Screen& screen) {
    const Vec2 start = grid.place(screen.from) + Vec2{0.5, 0.5};
    const Vec2 way = (screen.to - screen.from) / grid.cell;
    std::vector<double> cuts{0, 1};
    for (const auto& [first, span] : {std::pair{start.x, way.x}, std::pair{start.y, way.y}}) {
        for (auto line = static_cast<int>(std::min(first, first + span)) + 1; line < std::max(first, first + span);
             ++line)
            cuts.push_back((line - first) / span);
    }
    std::ranges::sort(cuts);
    const Rect tank = grid.tank();
    std::vector<FaceShare> shares;
    for (std::size_t n = 1; n < cuts.size(); ++n) {
        const Vec2 piece = way * (cuts[n] - cuts[n - 1]);
        const Vec2 middle = start + way * ((cuts[n] + cuts[n - 1]) / 2);
        const int i = std::clamp(static_cast<int>(middle.x), tank.x0, tank.x1 - 1);
        const int j = std::clamp(static_cast<int>(middle.y), tank.y0, tank.y1 - 1);
        const double x = std::clamp(middle.x - i, 0.0, 1.0);
        const double y = std::clamp(middle.y - j, 0.0, 1.0);
        for (std::size_t side = 0;
             const double share : {(x - 1) * piece.y, x * piece.y, (1 - y) * piece.x, -y * piece.x}) {
            if (std::abs(share) > 1e-9) shares.push_back({i, j, side, share});
            ++side;
        }
    }
    return shares;
}

/// What the pressure's gradient is weighed by along that link, in SI units. Times ω² it is the membrane's.
double conductance(const Tank& tank, const Problem& problem, const FaceShare& face, int layer) {
    const double link = problem.cell(face.i, face.j).links[face.side];
    if (tank.is_sound()) return link / tank.density;
    if (tank.is_light()) return link / vacuum_permeability;
    if (!problem.sea) return link;
    const BedRow* row = problem.sea->row(face.i, face.j);
    if (row == nullptr) return 0;
    const double cell = problem.grid.cell;
    if (layer == tension_layer) return tank.density * tank.gravity * cell * cell * problem.sea->tension * link;
    const double fastest = problem.courant / problem.sea->columns->design().dt;
    const double thickness = row->links[layer][face.side][face.i % tile_side] * fastest * fastest * cell;
    return tank.density * tank.gravity * tank.gravity * thickness;
}

/// A level on cells that may lie beyond the grid.
Patch read_level(Simulation& simulation, int level, Rect rect) {
    const Grid& grid = simulation.problem().grid;
    const auto take_far_side = [](const Axis& axis, int& low, int& high) {
        if (!axis.periodic() || (low >= 0 && high <= axis.total())) return;
        low = std::min(low, 0);
        high = std::max(high, axis.total());
    };
    take_far_side(grid.x, rect.x0, rect.x1);
    take_far_side(grid.y, rect.y0, rect.y1);
    Patch inside = simulation.level(level, rect.clipped(grid.all()));
    if (inside.rect == rect) return inside;
    Patch whole(rect);
    for_each_cell(inside.rect, [&](int i, int j) { whole.at(i, j) = inside.at(i, j); });
    fill_images(grid, whole);
    return whole;
}

}  // namespace

Gate::Gate(const Scene& scene, const Problem& problem, const Screen& screen)
    : kind_(scene), cell_(problem.grid.cell), membrane_(scene.tank.wave == WaveType::membrane) {
    std::map<Node, std::size_t> numbers;
    const auto number_of = [&](Node node) {
        const auto [place, is_new] = numbers.emplace(node, nodes_.size());
        if (is_new) nodes_.push_back(node);
        bounds_ = bounds_.joined({node.i, node.j, node.i + 1, node.j + 1});
        return place->second;
    };
    const std::vector<FaceShare> faces = face_shares(problem.grid, screen);
    for (int layer = 0; layer < (problem.sea ? water_levels + 1 : 1); ++layer) {
        for (const FaceShare& face : faces) {
            const double weight = face.share * conductance(scene.tank, problem, face, layer);
            if (weight == 0) continue;
            const auto [di, dj] = neighbors[face.side];
            links_.push_back(
                {number_of({layer, face.i, face.j}), number_of({layer, face.i + di, face.j + dj}), weight});
        }
    }
}

std::vector<float> Gate::read(Simulation& simulation) const {
    const Problem& problem = simulation.problem();
    std::vector<float> values;
    values.reserve(nodes_.size());
    Patch patch(Rect{});
    for (int layer = -1; const Node& node : nodes_) {
        if (std::exchange(layer, node.layer) != node.layer) {
            const bool tense = layer == 0 && problem.sea && problem.sea->tension != 0;
            patch = tense ? surface_pressure(problem, read_level(simulation, 0, bounds_.grown(1)))
                          : read_level(simulation, layer % water_levels, bounds_);
        }
        values.push_back(patch.at(node.i, node.j));
    }
    return values;
}

Gate::Power Gate::power(std::span<const std::complex<float>> phasors, double frequency) const {
    const double omega = 2 * pi * frequency;
    Power sum;
    for (const Link& link : links_) {
        const auto product =
            std::complex<double>(phasors[link.from]) * std::conj(std::complex<double>(phasors[link.to]));
        const bool displacements = membrane_ || nodes_[link.from].layer == tension_layer;
        const double weight = link.weight * (displacements ? omega : 1 / omega) / 2;
        sum.net += weight * product.imag();
        sum.gross += std::abs(weight) * std::sqrt(std::norm(product));
    }
    sum.gross *= 2 * pi * cell_ / kind_.wavelength(frequency);
    return sum;
}

}  // namespace wavetank
