// How the water goes on beyond the tank, where OUTDOORS is 1. EDGES has the numbers of the Edges in scene/scene.hpp:
// left, bottom, right and top. Places are in fractions of the tank.
#ifndef OUTSKIRTS_GLSL
#define OUTSKIRTS_GLSL
#ifndef OUTDOORS
#define OUTDOORS 0
#endif
#ifndef EDGES
#define EDGES ivec4(1)
#endif

const vec4 fixed_edges = vec4(equal(EDGES, ivec4(0)));
const vec4 absorbing_edges = vec4(equal(EDGES, ivec4(2)));
const vec2 periodic_axes = vec4(equal(EDGES, ivec4(3))).xy;
const vec2 endless_axes = (1.0 - absorbing_edges.xy) * (1.0 - absorbing_edges.zw);

// The place in the tank of which this one is an image.
vec2 folded(vec2 uv) {
    return mix(1.0 - abs(1.0 - mod(uv, 2.0)), fract(uv), periodic_axes);
}

// -1 along an axis on which the image is reversed, and otherwise 1.
vec2 handedness(vec2 uv) {
    return 1.0 - 2.0 * mod(floor(uv), 2.0) * (1.0 - periodic_axes);
}

// How far outside the tank a place is, along each axis, in longer sides.
vec2 beyond(vec2 uv, vec2 extent) {
    return max(abs(uv - 0.5) - 0.5, 0.0) * extent;
}

// From 1 where the waves have their full height, to 0 at an absorbing edge or its mirror image.
float liveliness(vec2 uv, vec2 extent) {
    const vec2 low = -(1.0 - absorbing_edges.xy);
    const vec2 high = 2.0 - absorbing_edges.zw;
    vec2 left = max(smoothstep(vec2(0.0), min(0.15 / extent, 0.3), min(uv - low, high - uv)), endless_axes);
    return left.x * left.y;
}

// Two shifted copies of the tank to blend. The shifts change from place to place, so that no lattice shows.
struct Copies {
    vec2 first;
    vec2 second;
    vec2 weights;  // their squares add up to 1, which keeps the waves' energy
};

// In the tank there is only the first copy, unshifted.
Copies copies_at(vec2 uv, vec2 extent) {
    vec2 place = uv * extent;
    vec3 waves = sin(vec3(dot(place, vec2(1.31, 0.47)), dot(place, vec2(-0.59, 1.03)), dot(place, vec2(0.23, -0.37))));
    float away = length(beyond(uv, extent) * endless_axes);
    float number = (3.3 + dot(waves, vec3(0.8, 0.9, 1.3))) * away / (away + 1.2);
    const vec2 shift = vec2(0.7548777, 0.5698403) * endless_axes;
    float second = smoothstep(0.25, 0.75, 1.0 - abs(1.0 - mod(number, 2.0)));
    // A copy changes only where it has no weight.
    return Copies(uv + shift * 2.0 * floor(0.5 * number + 0.5), uv + shift * (2.0 * floor(0.5 * number) + 1.0),
                  normalize(vec2(1.0 - second, second)));
}

#endif
