wavetank_module(gpu
    PUBLIC wavetank_sim wavetank_gl glm::glm
    PRIVATE wavetank_io)
