#pragma once

#include <string>

namespace wavetank {

/// Rewrites a program's text so that the vertex shader reads the fragment shader's uniforms, and hands them on as flat
/// inputs. llvmpipe checks the bounds of every uniform for every few pixels, which can be half the cost of a pass.
/// The copies may be more than the 60 varying components that OpenGL 3.3 promises, so a GPU does without.
///
/// It takes each line like "uniform vec3 u_name[size];". The vertex shader must know the types and the sizes.
void copy_uniforms(std::string& vertex, std::string& fragment);

}  // namespace wavetank
