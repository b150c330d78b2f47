#version 330 core
// A beam is as much brighter as it has become narrower.

noperspective in vec2 v_calm;
noperspective in float v_light;
out vec4 o_light;

void main() {
    float squeeze = abs(determinant(mat2(dFdx(v_calm), dFdy(v_calm))));
    // A sliver that happens to cover a texel's centre must not flash.
    o_light = vec4(v_light * min(squeeze, 100.0));
}
