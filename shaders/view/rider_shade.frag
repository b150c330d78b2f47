#version 330 core
#extension GL_GOOGLE_include_directive : require
// Darkens the water beside a boat or a float, and more so away from the light. That is what seats it on the surface.
#include "common/rider.glsl"
#include "common/world.glsl"

uniform sampler2D u_offscreen;
uniform mat4 u_from_pixels;

out vec4 o_color;

float blot(vec2 offset) {
    vec2 radii = u_rider.scale.xy * mix(vec2(0.44, 0.32), vec2(0.5), u_rider.boat);
    vec2 own = offset * rider_turn();
    float beyond = (length(own / radii) - 1.0) * length(own) / max(length(own / radii), 1e-6);
    return 1.0 - smoothstep(-0.15, 0.22, beyond / u_rider.scale.z);
}

void main() {
    float depth = texelFetch(u_offscreen, ivec2(gl_FragCoord.xy), 0).r;
    vec4 seen = u_from_pixels * vec4(gl_FragCoord.xy, depth, 1.0);
    vec3 position = seen.xyz / seen.w;
    vec2 offset = position.xy - u_rider.position;
    float dark = 0.3 * blot(offset) + 0.3 * blot(offset + 0.35 * u_rider.scale.z * world.key.xy);
    vec2 inset = min(position.xy, world.extent - position.xy);
    bool on_top = depth < 1.0 && min(inset.x, inset.y) > 0.1 * world.pixel;
    o_color = vec4(0.0, 0.0, 0.0, on_top ? dark * u_rider.opacity : 0.0);
}
