// The point of the water that the depth pass left under this pixel.
#ifndef SEEN_GLSL
#define SEEN_GLSL
#include "common/world.glsl"

uniform sampler2D u_offscreen;
uniform mat4 u_from_pixels;
uniform vec2 u_depth_origin;
uniform vec2 u_depth_texel;

// Unlike texelFetch, this is defined for the helper pixels beyond the edge, and it is quicker in llvmpipe.
float seen_depth() {
    return textureLod(u_offscreen, u_depth_origin + gl_FragCoord.xy * u_depth_texel, 0.0).r;
}

bool nothing_seen() {
    return seen_depth() == 1.0;
}

vec3 seen_position() {
    vec4 position = u_from_pixels * vec4(gl_FragCoord.xy, seen_depth(), 1.0);
    return position.xyz * (1.0 / position.w);
}

// How far off its face that may be: vertices snap to a fine grid of the picture, and depths are rounded.
float seen_error() {
    return 0.03 * world.pixel + 1e-5;
}

#endif
