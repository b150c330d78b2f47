#version 330 core
#extension GL_GOOGLE_include_directive : require
// A floor with a pool of light round the tank, and the tank's soft shadow.
#include "common/world.glsl"

uniform mat3 u_to_floor;
uniform vec3 u_background;

in vec2 v_uv;
out vec4 o_color;

// From 1 under the tank to 0 at `reach` from it.
float nearness(vec2 from_centre, float reach) {
    float left = max(1.0 - length(max(abs(from_centre) - 0.5 * world.extent, 0.0)) / reach, 0.0);
    return left * left * left;
}

void main() {
    vec3 ray = u_to_floor * vec3(2.0 * v_uv - 1.0, 1.0);
    vec2 from_centre = ray.xy / max(ray.z, 1e-4) - 0.5 * world.extent;
    float pool = 1.0 / (1.0 + 0.9 * dot(from_centre, from_centre));

    // Mixed as sRGB: the differences are too small for that to show. Black and white stay as they are far off.
    vec3 rim = u_background * (1.0 - 0.4 * (1.0 - u_background) * (1.0 - u_background));
    vec3 color = mix(rim, u_background + (1.0 - u_background) * min(1.4 * u_background, 0.125), pool * pool);
    float shadow = 1.0 - 0.45 * u_background.g;
    color *= 1.0 - 0.45 * shadow * nearness(from_centre - world.base_height * world.key.xy, 0.16);
    color *= 1.0 - 0.5 * shadow * nearness(from_centre, 0.03);

    // Such a slow ramp would show bands.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    o_color = vec4(color + dither / 255.0, 1.0);
}
