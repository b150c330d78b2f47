#version 330 core
// The mean of the field under each cube.

uniform sampler2D u_field;
uniform ivec2 u_counts;

in vec2 v_uv;
out float o_level;

void main() {
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) sum += textureLod(u_field, v_uv + vec2(x, y) / vec2(4 * u_counts), 0.0).r;
    }
    o_level = sum / 9.0;
}
