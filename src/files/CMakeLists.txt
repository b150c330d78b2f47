wavetank_module(files
    PUBLIC wavetank_ui
    PRIVATE wavetank_io)
