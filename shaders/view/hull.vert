#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the tank with a few pixels to spare, so that passes over the picture can skip the backdrop.
// variants: COPIES=1
#include "common/box.glsl"
#include "common/world.glsl"

// llvmpipe checks the bounds of every uniform that it reads, which was a third of the cost of shading the water.
// So fragment shaders that define FROM_HULL get copies. They are more than the 60 varying components that OpenGL 3.3
// promises, so a GPU does without.
#if COPIES
uniform vec3 u_ramp[ramp_steps + 1];
uniform mat4 u_from_pixels;
flat out vec3 v_ramp[ramp_steps + 1];
flat out mat4 v_from_pixels;
flat out World v_world;
#endif

uniform float u_top;
uniform float u_overhang;

void main() {
#if COPIES
    v_ramp = u_ramp;
    v_from_pixels = u_from_pixels;
    v_world = u_world;
#endif

    vec3 corner = box_corner();
    float margin = 0.001 + 2.0 * world.pixel + u_overhang;
    vec3 position = mix(vec3(0.0, 0.0, world.base_height) - margin, vec3(world.extent, u_top) + margin, corner);
    gl_Position = u_matrix * vec4(position, 1.0);
}
