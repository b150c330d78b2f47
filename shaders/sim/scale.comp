#version 430
// Multiplies a whole buffer.

layout(local_size_x = 256) in;

layout(std430, binding = 0) restrict buffer Values { vec4 values[]; };

uniform int count;
uniform float factor;

void main() {
    int n = int(gl_GlobalInvocationID.z * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x);
    if (n < count) values[n] *= factor;
}
