#pragma once

#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

/// Marching squares round one rim, from a node that is inside and whose left neighbour is not. `crossing(node, out)`
/// gives the point where the rim crosses the grid line from a node inside to its neighbour in the direction `out`.
template <class Node, class IsInside, class Crossing>
std::vector<Vec2> follow_rim(Node start, IsInside is_inside, Crossing crossing) {
    const Node left{-1, 0};
    std::vector<Vec2> points;
    Node node = start;
    Node out = left;
    do {
        points.push_back(crossing(node, out));
        const Node ahead{-out.y, out.x};
        if (is_inside(node + ahead + out)) {
            node = node + ahead + out;
            out = {-ahead.x, -ahead.y};
        } else if (is_inside(node + ahead)) {
            node = node + ahead;
        } else {
            out = ahead;
        }
    } while (node != start || out != left);
    return points;
}

}  // namespace wavetank
