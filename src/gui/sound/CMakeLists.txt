wavetank_module(sound COLD
    PUBLIC wavetank_sim
    PRIVATE SDL2::SDL2)
