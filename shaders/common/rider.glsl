// A boat or a float, as Rider in render/riders.hpp.
#ifndef RIDER_GLSL
#define RIDER_GLSL

struct Rider {
    vec2 position;
    vec2 heading;
    vec3 scale;
    float reach;
    float opacity;
    float boat;  // 1 or 0
};
uniform Rider u_rider;

// From its own axes, ahead and to port, to the tank's.
mat2 rider_turn() {
    return mat2(u_rider.heading, -u_rider.heading.y, u_rider.heading.x);
}

#endif
