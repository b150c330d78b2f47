// What walls are made of. A finish is the number of the Finish in scene/object.hpp.
#ifndef FINISH_GLSL
#define FINISH_GLSL
#include "common/lighting.glsl"

const int matt_finish = 1;
const int gloss_finish = 2;
const int metal_finish = 3;
const int glow_finish = 4;

Material wall_material(int finish, vec3 color) {
    // The lights would drive a strong colour to where it is rolled off, and so change its hue.
    float strongest = max(color.r, max(color.g, color.b));
    if (finish != metal_finish) color /= 1.0 + 0.55 * strongest * strongest * strongest;
    float roughness = finish == gloss_finish || finish == metal_finish ? 0.12 : 0.6;
    return Material(finish == glow_finish ? 0.1 * color : color, finish == matt_finish ? 1.0 : roughness,
                    float(finish == metal_finish), finish == gloss_finish ? 0.3 : 0.0);
}

// The light that it gives by itself.
vec3 wall_glow(int finish, vec3 color) {
    return finish == glow_finish ? 1.7 * color : vec3(0.0);
}

#endif
