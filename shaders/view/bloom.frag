#version 330 core
#extension GL_GOOGLE_include_directive : require
// The passes of Bloom. Stage 0 takes the bright light from the picture, 1 halves a level, 2 lays a level over the next
// finer one, and 3 gives the glow to add to the picture.
// variants: STAGE=1 | STAGE=2 | STAGE=3
#ifndef STAGE
#define STAGE 0
#endif

uniform sampler2D u_source;
uniform vec2 u_texel;  // of what is drawn to
uniform float u_strength;

in vec2 v_uv;
out vec4 o_color;

vec3 source_at(vec2 offset) {
    return textureLod(u_source, v_uv + offset * u_texel, 0.0).rgb;
}

// Every pixel under the texel counts, or small glints would flicker as they move.
vec3 bright_light() {
    ivec2 taps = ivec2(clamp(ceil(0.5 * u_texel * vec2(textureSize(u_source, 0))), 2.0, 64.0));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < taps.y; ++y) {
        for (int x = 0; x < taps.x; ++x) {
            vec3 color = source_at((vec2(x, y) + 0.5) / vec2(taps) - 0.5);
            // A colour that was rolled off towards white gets some of its strength and its hue back.
            sum += color * color * color * smoothstep(0.35, 0.9, max(color.r, max(color.g, color.b)));
        }
    }
    return sum / float(taps.x * taps.y);
}

vec3 softened(float reach) {
    vec2 d = vec2(reach, -reach);
    return (source_at(d.xx) + source_at(d.xy) + source_at(d.yx) + source_at(d.yy) + source_at(vec2(0.0))) / 5.0;
}

void main() {
#if STAGE == 0
    o_color = vec4(bright_light(), 1.0);
#elif STAGE == 1
    o_color = vec4(softened(0.9), 1.0);
#elif STAGE == 2
    const float wider_share = 0.6;
    o_color = wider_share * vec4(softened(1.4), 1.0);
#else
    vec3 glow = 1.0 - exp(-4.5 * u_strength * pow(source_at(vec2(0.0)) + 1e-6, vec3(0.8)));
    // Such slow ramps would show bands. Where there is no glow this rounds to nothing.
    glow += 0.49 / 255.0 * (2.0 * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 1.0);
    o_color = vec4(glow, max(glow.r, max(glow.g, glow.b)));
#endif
}
