#version 330 core
#extension GL_GOOGLE_include_directive : require
// One ray of sunlight, from the surface to the floor. Rays are numbered by where still water would send them.
// variants: SMOOTH=1 SHADOWS=1 | BED=1 | OUTDOORS=1 EDGES=ivec4(3) BED=1
#ifndef SMOOTH
#define SMOOTH 0
#endif
#ifndef SHADOWS
#define SHADOWS 0
#endif
#include "common/bed.glsl"
#include "common/bicubic.glsl"
#include "common/ground.glsl"

uniform sampler2D u_source;  // the relief
uniform ivec2 u_quads;
uniform vec2 u_extent;
uniform vec3 u_sun;
uniform float u_depth;
uniform float u_focus;
uniform float u_texels_per_ray;

noperspective out vec2 v_calm;  // in texels
noperspective out float v_light;

// How far the light goes sideways on its way down.
vec2 drift(vec2 slope, float depth) {
    vec3 ray = refract(-u_sun, normalize(vec3(-slope, 1.0)), 0.75);
    return ray.xy * (depth / max(-ray.z, 0.2));
}

void main() {
    int row = gl_VertexID / (u_quads.x + 1);
    ivec2 node = ivec2(gl_VertexID - row * (u_quads.x + 1), row);
    // Across a periodic edge the grid has rays to spare, whose light comes in from the other side.
    vec2 spare = 0.05 * periodic_axes / u_extent;
    vec2 uv = vec2(node) / vec2(u_quads) * (1.0 + 2.0 * spare) - spare;
    v_calm = (vec2(node) * (1.0 + 2.0 * spare) - spare * vec2(u_quads)) * u_texels_per_ray;
#if BED
    float depth = u_depth * max(-textureLod(u_bed, folded(uv), 0.0).x, 0.0);
#else
    float depth = u_depth;
#endif
    vec2 calm = drift(vec2(0.0), depth);
    // Light that would come in through the tank's side takes the waves just inside it.
    vec2 entry = folded(uv - calm / u_extent);
#if SMOOTH
    vec4 relief = bspline(u_source, entry);
#else
    vec4 relief = textureLod(u_source, entry, 0.0);
#endif
    // The outermost rays stay at the edge, so that no light leaves and no gap opens.
    vec2 free = clamp(min(uv, 1.0 - uv) * u_extent / (0.4 * u_depth), periodic_axes, vec2(1.0));
    vec2 landing = uv + free * u_focus * relief.w * (drift(relief.yz, depth) - calm) / u_extent;
#if SHADOWS
    v_light = past_walls(uv * u_extent, u_sun.xy, length(calm) + u_wall_height * length(u_sun.xy) / u_sun.z, u_extent);
#else
    v_light = 1.0;
#endif
    gl_Position = vec4(2.0 * landing - 1.0, 0.0, 1.0);
}
