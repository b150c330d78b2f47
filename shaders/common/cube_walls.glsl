// The cubes that are walls, where CUBE_WALLS builds walls of them.
#ifndef CUBE_WALLS_GLSL
#define CUBE_WALLS_GLSL
#ifndef CUBE_WALLS
#define CUBE_WALLS 0
#endif
#include "common/world.glsl"

uniform sampler2D u_coats;  // see render/wall_cubes.hpp

const float wall_value = 4e6;  // beyond any that shown() gives

bool is_wall(float value) {
    return CUBE_WALLS == 1 && value > 0.5 * wall_value;
}

float cube_top(float value) {
    return is_wall(value) ? u_wall_height : wave_height(value);
}

#endif
