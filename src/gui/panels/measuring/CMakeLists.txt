wavetank_module(measuring COLD
    PUBLIC wavetank_measure wavetank_panels
    PRIVATE SDL2::SDL2)
