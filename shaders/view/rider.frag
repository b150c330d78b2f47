#version 330 core
#extension GL_GOOGLE_include_directive : require
// variants: FLAT=1 | LIGHT=3
#ifndef FLAT
#define FLAT 0
#endif
#include "common/display.glsl"
#include "common/lighting.glsl"
#include "common/rider.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec3 v_color;
out vec4 o_color;

void main() {
    vec3 normal = normalize(v_normal);
#if FLAT
    normal *= normal.z < 0.0 ? -1.0 : 1.0;
    o_color = displayed(v_color * (0.38 + 0.85 * max(dot(normal, vec3(-0.45, 0.45, 0.77)), 0.0)));
#else
    // The models are sheets, lit on whichever side is seen.
    vec3 to_eye = normalize(world.eye - v_position);
    vec3 face = cross(dFdx(v_position), dFdy(v_position));
    normal *= dot(normal, face) * dot(face, to_eye) < 0.0 ? -1.0 : 1.0;
    float sun = sunlight(v_position.xy / world.extent, v_position.z + 0.002);
    vec3 light = shade(Material(v_color, 0.5, 0.0, 0.0), v_position, normal, sun, 1.0);
    // The side that is seen takes what the water throws back.
    light += v_color * (0.16 * max(dot(normal, to_eye), 0.0) * key_color + 0.15 * emission);
    o_color = displayed(light) * u_rider.opacity;
    // A boat is cut off where it leaves the tank, as the water is.
    if (u_rider.boat > 0.0 && v_position.xy != clamp(v_position.xy, vec2(0.0), world.extent)) discard;
#endif
}
