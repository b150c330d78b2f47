#version 330 core
// Only the depth is wanted.

void main() {}
