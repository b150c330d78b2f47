// The colours of each light, in linear light. LIGHT is the number of the Light in scene/view.hpp.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL
#ifndef LIGHT
#define LIGHT 0
#endif

const vec3 key_color = vec3[](vec3(1.0, 0.97, 0.90), vec3(1.0, 0.96, 0.88),
                              vec3(1.55, 0.92, 0.50), vec3(0.42, 0.55, 0.85))[LIGHT];
const vec3 ambient_color = vec3[](vec3(0.19, 0.22, 0.26), vec3(0.36, 0.39, 0.44),
                                  vec3(0.18, 0.16, 0.27), vec3(0.07, 0.08, 0.16))[LIGHT];
const vec3 fill_color = vec3[](vec3(0.27, 0.28, 0.30), vec3(0.30, 0.30, 0.30),
                               vec3(0.20, 0.18, 0.32), vec3(0.16, 0.10, 0.24))[LIGHT];
const vec3 zenith_color = vec3[](vec3(0.02, 0.07, 0.18), vec3(0.15, 0.35, 0.80),
                                 vec3(0.07, 0.07, 0.26), vec3(0.01, 0.01, 0.05))[LIGHT];
const vec3 horizon_color = vec3[](vec3(0.30, 0.70, 1.15), vec3(1.10, 1.40, 1.70),
                                  vec3(2.00, 0.70, 0.45), vec3(0.20, 0.10, 0.55))[LIGHT];
const vec3 glow_color = vec3[](vec3(0.30, 0.78, 1.0), vec3(0.60, 0.75, 0.85),
                               vec3(1.30, 0.50, 0.20), vec3(0.22, 0.10, 0.55))[LIGHT];
const vec3 lamp_color = vec3[](vec3(0.85, 0.97, 1.0), vec3(1.0, 0.98, 0.92),
                               vec3(1.25, 0.85, 0.45), vec3(0.20, 0.42, 0.70))[LIGHT];
// At night the waves shine by themselves.
const float emission = LIGHT == 3 ? 0.9 : 0.0;

#endif
