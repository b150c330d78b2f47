#version 330 core
// A step as web ripple tanks take it, on a texture of height and velocity. Clamping makes the edges free.

uniform sampler2D state;
uniform float stiffness;

in vec2 uv;
out vec2 next;

void main() {
    vec2 here = texture(state, uv).rg;
    float around = textureOffset(state, uv, ivec2(-1, 0)).r + textureOffset(state, uv, ivec2(1, 0)).r +
                   textureOffset(state, uv, ivec2(0, -1)).r + textureOffset(state, uv, ivec2(0, 1)).r;
    float velocity = here.g + stiffness * (around - 4.0 * here.r);
    next = vec2(here.r + velocity, velocity);
}
