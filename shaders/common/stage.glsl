// The 3-D scene. Lengths are in longer sides of the tank, from its bottom-left corner, with z up.

uniform mat4 u_matrix;
uniform vec3 u_eye;
uniform vec2 u_extent;
uniform float u_pixel;  // the width of one, at the point looked at
uniform float u_wave_height;
uniform float u_wall_height;
uniform float u_base_height;
uniform vec2 u_heading;  // the camera's, along the floor
uniform vec3 u_key;      // towards the light that casts shadows
uniform vec3 u_fill;
uniform vec3 u_soft_box;
uniform vec3 u_second_box;
uniform float u_shadow_texel;
uniform float u_roughness;
uniform float u_metalness;

uniform sampler2D u_horizon;
uniform sampler2D u_footprint;

const float wave_limit = 1.5;  // Proportions::limit

// The soft clip's ratio of height to value. Its cube is the clip's slope.
float squash(float value) {
    return inversesqrt(1.0 + value * value / (wave_limit * wave_limit));
}

float wave_height(float value) {
    return u_wave_height * value * squash(value);
}

// How much of the key light reaches height z over a place in the tank.
float sunlight(vec2 uv, float z) {
    vec2 horizon = textureLod(u_horizon, uv, 0.0).xy;
    float slack = 0.5 * u_shadow_texel;
    return smoothstep(horizon.x - slack, horizon.y + slack, z);
}

// How much of the sky the walls leave open.
float openness(vec2 uv) {
    return 1.0 - 0.9 * min(textureLod(u_footprint, uv, 0.0).y, 0.7);
}
