// The media's colours over the tank, premultiplied.
#ifndef PAINT_GLSL
#define PAINT_GLSL

uniform sampler2D u_paint;

#endif
