wavetank_module(gl
    PUBLIC wavetank_base glad glfw glm::glm
    PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
