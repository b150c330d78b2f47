// The step. `precise` fixes the order of operations, so every kernel rounds alike and a level surface stays level.

vec4 plain_laplacian(vec4 u, float before, float after, vec4 south, vec4 north) {
    precise vec4 sum = ((vec4(before, u.xyz) + vec4(u.yzw, after)) + (south + north)) - 4.0 * u;
    return sum;
}

// Rounding 1 - loss/2 first would shift the shortest waves, which near the stability limit feel every bit.
vec4 push_of(vec4 stiffness, vec4 loss) {
    precise vec4 push = fma(-0.5 * loss, stiffness, stiffness);
    return push;
}

vec4 advanced(vec4 u, vec4 p, vec4 laplacian, vec4 push, vec4 loss) {
    precise vec4 d = u - p;
    precise vec4 next = u + fma(push, laplacian, fma(-loss, d, d));
    return next;
}
