#version 330 core
#extension GL_GOOGLE_include_directive : require
// A box that holds the tank with a few pixels to spare, so that passes over the picture can skip the backdrop.
#include "common/stage.glsl"

// A corner's bits are x, y and z.
const int corners[36] = int[](4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1, 0, 1, 5, 0, 5, 4,
                              2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5);

void main() {
    vec3 corner = vec3((ivec3(corners[gl_VertexID]) >> ivec3(0, 1, 2)) & 1);
    float margin = 0.001 + 2.0 * u_pixel;
    vec3 position = mix(vec3(0.0, 0.0, u_base_height) - margin, vec3(u_extent, u_wall_height) + margin, corner);
    gl_Position = u_matrix * vec4(position, 1.0);
}
