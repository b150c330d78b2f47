#version 330 core
#extension GL_GOOGLE_include_directive : require
#include "common/display.glsl"
#include "common/world.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_color;

out vec3 v_position;
out vec3 v_normal;
flat out vec3 v_color;

void main() {
    v_position = vec3(a_position.xy, mix(world.base_height, u_wall_height, a_position.z));
    v_normal = a_normal;
    v_color = decode_srgb(a_color);
    gl_Position = u_matrix * vec4(v_position, 1.0);
}
