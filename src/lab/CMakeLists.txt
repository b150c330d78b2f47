wavetank_module(lab
    PUBLIC wavetank_analysis wavetank_ui
    PRIVATE SDL2::SDL2)
