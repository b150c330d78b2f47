// How the stepping kernels read the field and the coefficients: from their storage buffers, or with FETCH through
// texture views of the same buffers, which a software renderer reads several times faster.
#ifndef FETCH
#define FETCH 0
#endif
#include "sim/tiles.glsl"

layout(std430, binding = 0) restrict readonly buffer Current { vec4 u[]; };
layout(std430, binding = 1) restrict buffer Past { vec4 p[]; };

#if FETCH
layout(binding = 0) uniform samplerBuffer current_view;
layout(binding = 1) uniform samplerBuffer past_view;
layout(binding = 2) uniform samplerBuffer pool_view;
#define U(at) texelFetch(current_view, at)
#define P(at) texelFetch(past_view, at)
#define POOL(at) texelFetch(pool_view, at)
#else
#define U(at) u[at]
#define P(at) p[at]
#define POOL(at) pool[at]
#endif
