// The walls as rays under the water meet them.
#ifndef GROUND_GLSL
#define GROUND_GLSL

uniform sampler2D u_ground;  // the distance to the nearest wall, negative inside it, and that wall's colour

float wall_distance(vec2 place, vec2 extent) {
    return textureLod(u_ground, place / extent, 0.0).x;
}

#endif
