#include "scene/geometry/painting.hpp"

#include <algorithm>
#include <array>

namespace wavetank {

// Each line is scanned as a pair, one margin to either side, and is inside an object where either of them is. So an
// object's surface belongs to it even where it runs along the line, and walls that touch leave no gap.
class Painting::Sweep {
public:
    Sweep(const Painting& painting, const Lines& lines)
        : layers_(painting.layers_), margin_(painting.margin_), lines_(lines), winding_(layers_.size()) {
        for (int object = 0; object < std::ssize(layers_); ++object) {
            const Layer& layer = layers_[object];
            if (layer.invert) showing_.push_back(object);
            if (oriented(layer.box.high).y < position(0) - margin_) continue;
            if (oriented(layer.box.low).y > position(lines.count - 1) + margin_) continue;
            for (const Contour& contour : layer.contours) {
                for (std::size_t n = 0; n < contour.size(); ++n) {
                    add_edge(oriented(contour[n]), oriented(contour[n + 1 == contour.size() ? 0 : n + 1]), object);
                }
            }
        }
        std::ranges::sort(edges_, {}, &Side::first_line);
    }

    std::vector<Runs> run() {
        std::vector<Runs> result(lines_.count);
        std::vector<Side> active;
        auto next = edges_.begin();
        for (int line = 0; line < lines_.count; ++line) {
            std::erase_if(active, [&](const Side& edge) { return edge.last_line < line; });
            for (; next != edges_.end() && next->first_line == line; ++next) active.push_back(*next);
            find_crossings(active, position(line));
            result[line] = paint();
        }
        return result;
    }

private:
    struct Side {
        Vec2 low;
        Vec2 high;
        int turn;  ///< +1 if it runs upwards
        int object;
        int first_line;
        int last_line;
    };
    struct Crossing {
        double at;
        int object;
        std::array<short, 2> turns;  ///< for the lower and the upper of the pair
    };

    /// As if the lines were rows.
    [[nodiscard]] Vec2 oriented(Vec2 point) const {
        return lines_.kind == Lines::Kind::rows ? point : Vec2{point.y, point.x};
    }
    [[nodiscard]] double position(int line) const { return lines_.first + line * lines_.step; }

    void add_edge(Vec2 from, Vec2 to, int object) {
        if (from.y == to.y) return;
        const int turn = from.y < to.y ? 1 : -1;
        if (turn < 0) std::swap(from, to);
        const double first = std::max(0.0, std::ceil((from.y - 2 * margin_ - lines_.first) / lines_.step));
        const double last = std::min(lines_.count - 1.0, std::floor((to.y + 2 * margin_ - lines_.first) / lines_.step));
        if (first <= last) edges_.push_back({from, to, turn, object, static_cast<int>(first), static_cast<int>(last)});
    }

    void find_crossings(const std::vector<Side>& active, double y) {
        crossings_.clear();
        for (const Side& edge : active) {
            const auto turn_at = [&](double level) {
                return static_cast<short>(edge.low.y <= level && level < edge.high.y ? edge.turn : 0);
            };
            const double fraction = std::clamp((y - edge.low.y) / (edge.high.y - edge.low.y), 0.0, 1.0);
            const double at = edge.low.x + fraction * (edge.high.x - edge.low.x);
            crossings_.push_back({at, edge.object, {turn_at(y - margin_), turn_at(y + margin_)}});
        }
        std::ranges::sort(crossings_, {}, &Crossing::at);
    }

    [[nodiscard]] bool inside(int object) const {
        const bool invert = layers_[object].invert;
        return (winding_[object][0] != 0) != invert || (winding_[object][1] != 0) != invert;
    }

    [[nodiscard]] int top() const { return showing_.empty() ? no_object : showing_.back(); }

    /// Contours are closed, so every winding is back at 0 by the end of the line.
    Runs paint() {
        Runs runs;
        Run open{-infinity, infinity, top()};
        for (const Crossing& crossing : crossings_) {
            const bool was_inside = inside(crossing.object);
            winding_[crossing.object][0] += crossing.turns[0];
            winding_[crossing.object][1] += crossing.turns[1];
            if (inside(crossing.object) == was_inside) continue;
            const auto place = std::ranges::lower_bound(showing_, crossing.object);
            if (was_inside) {
                showing_.erase(place);
            } else {
                showing_.insert(place, crossing.object);
            }
            if (top() == open.object) continue;
            if (open.object != no_object) runs.push_back({open.from, crossing.at, open.object});
            open = {crossing.at, infinity, top()};
        }
        if (open.object != no_object) runs.push_back(open);
        drop_films(runs);
        return runs;
    }

    /// Rounding must not leave a film of a wall, which waves would feel, where a later object ends flush with it or at
    /// the seams between the pieces of an inverted stroke. Any other wall that is so thin stays.
    void drop_films(Runs& runs) const {
        const auto covers = [&](const Run& other, const Run& film, double gap) {
            return other.object > film.object && gap < margin_;
        };
        std::size_t kept = 0;
        for (std::size_t n = 0; n < runs.size(); ++n) {
            const Run run = runs[n];
            const bool covered = (kept > 0 && covers(runs[kept - 1], run, run.from - runs[kept - 1].to)) ||
                                 (n + 1 < runs.size() && covers(runs[n + 1], run, runs[n + 1].from - run.to));
            const bool is_film = run.to - run.from < margin_ && (covered || layers_[run.object].invert);
            if (!is_film) runs[kept++] = run;
        }
        runs.resize(kept);
    }

    const std::vector<Layer>& layers_;
    double margin_;
    Lines lines_;
    std::vector<Side> edges_;
    std::vector<Crossing> crossings_;
    std::vector<std::array<int, 2>> winding_;
    std::vector<int> showing_;  ///< the objects that cover the present point, in painting order
};

Painting::Painting(std::span<const Object> objects, double cell) : margin_(1e-7 * cell) {
    layers_.reserve(objects.size());
    for (const Object& object : objects) {
        std::vector<Contour> contours = outline(object, cell);
        const Box box = bounds(contours);
        layers_.push_back({std::move(contours), box, object.invert});
    }
}

std::vector<Runs> Painting::scan(const Lines& lines) const {
    return Sweep(*this, lines).run();
}

}  // namespace wavetank
