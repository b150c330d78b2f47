wavetank_module(studio
    PUBLIC wavetank_io wavetank_ui)
