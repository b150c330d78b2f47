wavetank_module(color COLD PUBLIC wavetank_scene glm::glm)
