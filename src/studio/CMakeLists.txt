wavetank_module(studio
    PUBLIC wavetank_io wavetank_ui
    PRIVATE wavetank_analysis)
