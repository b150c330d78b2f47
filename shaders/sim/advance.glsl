// The step. `precise` fixes the order of operations, so every kernel rounds alike and a level surface stays level.

vec4 plain_laplacian(vec4 u, float before, float after, vec4 south, vec4 north) {
    precise vec4 sum = ((vec4(before, u.xyz) + vec4(u.yzw, after)) + (south + north)) - 4.0 * u;
    return sum;
}

vec4 push_of(vec4 stiffness, vec4 loss) {
    precise vec4 push = stiffness * (1.0 - 0.5 * loss);
    return push;
}

vec4 advanced(vec4 u, vec4 p, vec4 laplacian, vec4 push, vec4 loss) {
    precise vec4 d = u - p;
    precise vec4 next = u + fma(push, laplacian, fma(-loss, d, d));
    return next;
}
