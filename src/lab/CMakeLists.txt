wavetank_module(lab
    PUBLIC wavetank_ui
    PRIVATE wavetank_io)
