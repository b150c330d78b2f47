// The user's picture, cropped to fill the tank.
#ifndef PICTURE_GLSL
#define PICTURE_GLSL

uniform sampler2D u_picture;  // premultiplied sRGB, top row first

// Lays it over `color`, in sRGB.
vec3 with_picture(vec3 color, vec2 place, vec2 extent) {
    vec2 size = vec2(textureSize(u_picture, 0));
    size *= max(extent.x / size.x, extent.y / size.y);
    vec4 texel = texture(u_picture, 0.5 + vec2(1.0, -1.0) * (place - 0.5 * extent) / size);
    return texel.rgb + (1.0 - texel.a) * color;
}

#endif
