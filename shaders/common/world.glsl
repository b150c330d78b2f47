// The 3-D scene. Lengths are in longer sides of the tank, from its bottom-left corner, with z up.
#ifndef WORLD_GLSL
#define WORLD_GLSL

#ifndef PLAIN
#define PLAIN 0  // 1 is cheaper, for cubes that are no metal: they have no glints, and are in shadow by quarters
#endif
#ifndef WALLS
#define WALLS 1  // 0 saves looking for them
#endif

struct World {
    vec3 eye;
    float pixel;  // the width of one, at the point looked at
    vec2 extent;
    float wave_height;
    float base_height;
    vec3 key;  // towards the light that casts shadows
    float shadow_texel;
    vec3 fill;
    float roughness;
    vec3 soft_box;
    float metalness;
    vec3 second_box;
};

const int ramp_steps = 8;

uniform World u_world;
#define world u_world

uniform mat4 u_matrix;
uniform float u_wall_height;
uniform sampler2D u_horizon;
uniform sampler2D u_footprint;

const float wave_limit = 1.5;  // Proportions::limit

// The soft clip's ratio of height to value. Its cube is the clip's slope.
float squash(float value) {
    return inversesqrt(1.0 + value * value * (1.0 / (wave_limit * wave_limit)));
}

float wave_height(float value) {
    return world.wave_height * value * squash(value);
}

// How much of the key light reaches height z over a place in the tank.
float sunlight(vec2 uv, float z) {
    vec2 horizon = textureLod(u_horizon, uv, 0.0).xy;
    float slack = 0.5 * world.shadow_texel;
    return smoothstep(horizon.x - slack, horizon.y + slack, z);
}

// How much of the sky the walls leave open.
float openness(vec2 uv) {
    return WALLS == 0 ? 1.0 : 1.0 - 0.9 * min(textureLod(u_footprint, uv, 0.0).y, 0.7);
}

#endif
