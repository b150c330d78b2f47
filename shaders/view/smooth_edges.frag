#version 330 core
// Cheap anti-aliasing: where the picture has an edge, blur along it.

uniform sampler2D u_source;

in vec2 v_uv;
out vec4 o_color;

float brightness(ivec2 pixel, ivec2 last) {
    return texelFetch(u_source, clamp(pixel, ivec2(0), last), 0).g;
}

void main() {
    ivec2 last = textureSize(u_source, 0) - 1;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float rising = brightness(pixel + ivec2(1, 1), last) - brightness(pixel - ivec2(1, 1), last);
    float falling = brightness(pixel + ivec2(1, -1), last) - brightness(pixel - ivec2(1, -1), last);
    vec2 along = vec2(falling - rising, falling + rising);
    vec2 reach = 0.6 * along / (max(abs(along.x), abs(along.y)) + 0.05) / vec2(last + 1);
    o_color = 0.5 * (textureLod(u_source, v_uv + reach, 0.0) + textureLod(u_source, v_uv - reach, 0.0));
}
