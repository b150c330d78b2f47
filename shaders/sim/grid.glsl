// The layout of the field, as Grid in sim/grid/grid.hpp has it.
const int TILE = 16;

uniform int pitch;  // floats from one row to the next

int cell_index(ivec2 cell) {
    return (cell.y + TILE) * pitch + cell.x + TILE;
}
