#version 430
#extension GL_GOOGLE_include_directive : require
// Multiplies a whole buffer.

layout(local_size_x = 256) in;

#include "sim/fold.glsl"

layout(std430, binding = 0) restrict buffer Values { vec4 values[]; };

uniform int count;
uniform float factor;

void main() {
    int n = folded_id();
    if (n < count) values[n] *= factor;
}
