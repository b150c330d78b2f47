wavetank_module(gl
    SOURCES context.cpp device.cpp egl.cpp glfw.cpp loader.cpp objects.cpp program.cpp
    PUBLIC wavetank_base glad glfw glm::glm
    PRIVATE fmt::fmt)
