// The sun out of doors, or the moon.
#ifndef SUNSHINE_GLSL
#define SUNSHINE_GLSL
#include "common/light.glsl"

const vec3 sunshine =
    vec3[](vec3(1.6, 1.5, 1.3), vec3(2.6, 2.45, 2.2), vec3(2.6, 1.25, 0.32), vec3(0.24, 0.30, 0.42))[LIGHT];

#endif
