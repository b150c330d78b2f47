#version 330 core
#extension GL_GOOGLE_include_directive : require
// One triangle that covers the viewport.
#include "common/world.glsl"  // for copy_uniforms()

out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * v_uv - 1.0, 0.0, 1.0);
}
