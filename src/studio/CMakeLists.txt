wavetank_module(studio
    PUBLIC wavetank_ui
    PRIVATE wavetank_io)
