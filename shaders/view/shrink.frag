#version 330 core
// The source's first channel, filtered. See Target::shrink.

uniform sampler2D u_source;

in vec2 v_uv;
out float o_value;

void main() {
    o_value = textureLod(u_source, v_uv, 0.0).r;
}
