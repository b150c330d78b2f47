#version 430
// The usual game-engine kernel, except that it writes only the past buffer and so has no race.

layout(local_size_x = 256) in;

layout(std430, binding = 0) readonly buffer Current { float u[]; };
layout(std430, binding = 1) buffer Past { float p[]; };

uniform int side;
uniform float speed;
uniform float dt;
uniform float h;

void main() {
    int n = int(gl_GlobalInvocationID.z * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x);
    if (n >= side * side) return;
    int x = n % side;
    int y = n / side;
    float here = u[n];
    float along_x = (u[y * side + max(x - 1, 0)] - 2.0 * here + u[y * side + min(x + 1, side - 1)]) / (h * h);
    float along_y = (u[max(y - 1, 0) * side + x] - 2.0 * here + u[min(y + 1, side - 1) * side + x]) / (h * h);
    p[n] = 2.0 * here - p[n] + speed * speed * dt * dt * (along_x + along_y);
}
