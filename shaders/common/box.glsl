// A box of 36 vertices without vertex data.
#ifndef BOX_GLSL
#define BOX_GLSL

// A corner's bits are x, y and z. Read backwards, the faces look inwards, which works from inside the box too.
const int corners[36] = int[](4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1, 0, 1, 5, 0, 5, 4,
                              2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5);

// 0 or 1 on each axis.
vec3 box_corner() {
    return vec3((ivec3(corners[35 - gl_VertexID]) >> ivec3(0, 1, 2)) & 1);
}

#endif
