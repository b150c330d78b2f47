#version 330 core
// The relief's value and slope, and the square of the slope. Mipmaps of that tell how rough distant water is.

uniform sampler2D u_source;

out vec4 o_ripples;

void main() {
    vec3 relief = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0).xyz;
    o_ripples = vec4(relief, dot(relief.yz, relief.yz));
}
