#version 330 core
// Makes the picture from the draft. Where there is an edge it blurs along it, which evens out the steps.

uniform sampler2D u_draft;
uniform vec2 u_picture_pixel;
uniform float u_scale;  // the draft's pixels in one of the picture's

out vec4 o_color;

float brightness(vec2 offset) {
    ivec2 pixel = clamp(ivec2((gl_FragCoord.xy + offset) * u_scale), ivec2(0), textureSize(u_draft, 0) - 1);
    return texelFetch(u_draft, pixel, 0).g;
}

void main() {
    float rising = brightness(vec2(0.75, 0.75)) - brightness(vec2(-0.75, -0.75));
    float falling = brightness(vec2(0.75, -0.75)) - brightness(vec2(-0.75, 0.75));
    vec2 along = vec2(falling - rising, falling + rising);
    vec2 reach = 0.7 * along / (u_scale * (max(abs(along.x), abs(along.y)) + 0.05));
    o_color = 0.5 * (textureLod(u_draft, (gl_FragCoord.xy + reach) * u_picture_pixel, 0.0) +
                     textureLod(u_draft, (gl_FragCoord.xy - reach) * u_picture_pixel, 0.0));
}
