wavetank_module(gl_solver
    PUBLIC wavetank_sim wavetank_gl glm::glm
    PRIVATE wavetank_io)
