// The arrays of water, as sim/water/sea.hpp has them. A tile's `first` is where its bed is in the pool, and a flat
// tile's bed has one row. Where it has walls, `second` is where its links are, and its medium follows them.
// This follows planes.glsl.

const int LEVELS = 4;

// Offsets in a row of a bed, in vec4s.
const int BED_LINKS = 16;  // from one level's to the next
const int BED_COUPLING = 64;
const int BED_PUSH = 76;
const int BED_LOSS = 92;
const int BED_ROW = 108;

uniform int level_stride;  // in vec4s
uniform int pml_tiles;     // from one level's state to the next

// What the surface pass writes: P of the surface, and a level further on the drag. PASSED says that there is one.
#ifndef PASSED
#define PASSED 0
#endif
layout(std430, binding = 7) buffer Scratch { vec4 scratch[]; };
#if FETCH
layout(binding = 3) uniform samplerBuffer scratch_view;
#define SCRATCH(at) texelFetch(scratch_view, at)
#else
#define SCRATCH(at) scratch[at]
#endif

vec4 pressure(int level, int at) {
    return PASSED != 0 && level == 0 ? SCRATCH(at) : U(at + level * level_stride);
}
