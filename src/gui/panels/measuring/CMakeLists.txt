wavetank_module(measuring
    PUBLIC wavetank_measure wavetank_panels
    PRIVATE SDL2::SDL2)
