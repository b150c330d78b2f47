// The point of the water that the depth pass left under this pixel.
#ifndef SEEN_GLSL
#define SEEN_GLSL
#include "common/world.glsl"

uniform sampler2D u_offscreen;
#if COPIES
flat in mat4 v_from_pixels;
#else
uniform mat4 u_from_pixels;
#define v_from_pixels u_from_pixels
#endif

float seen_depth() {
    // At an odd size, the helper pixels that derivatives need lie beyond the edge.
    return texelFetch(u_offscreen, min(ivec2(gl_FragCoord.xy), textureSize(u_offscreen, 0) - 1), 0).r;
}

bool nothing_seen() {
    return seen_depth() == 1.0;
}

vec3 seen_position() {
    vec4 position = v_from_pixels * vec4(gl_FragCoord.xy, seen_depth(), 1.0);
    return position.xyz * (1.0 / position.w);
}

// How far off its face that may be: vertices snap to a fine grid of the picture, and depths are rounded.
float seen_error() {
    return 0.03 * world.pixel + 1e-5;
}

#endif
