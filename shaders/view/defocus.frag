#version 330 core
// The radius of each pixel's circle of confusion, in pixels: below 0 before the focus, and above 0 beyond it.

uniform sampler2D u_offscreen;  // the tile's depths
uniform vec4 u_to_clip;         // a scale and a shift, from the picture's pixels
uniform vec4 u_nearness;        // from clip space to the distance of the focus over that of the point
uniform vec3 u_ground_nearness;
uniform float u_aperture;
uniform float u_widest;

in vec2 v_uv;
out float o_radius;

void main() {
    vec2 place = gl_FragCoord.xy * u_to_clip.xy + u_to_clip.zw;
    float depth = textureLod(u_offscreen, v_uv, 0.0).r;
    float nearness = depth < 1.0 ? dot(u_nearness, vec4(place, 2.0 * depth - 1.0, 1.0))
                                 : max(dot(u_ground_nearness, vec3(place, 1.0)), 0.0);
    o_radius = clamp(u_aperture * (1.0 - nearness), -u_widest, u_widest);
}
