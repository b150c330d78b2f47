wavetank_module(measure
    PUBLIC wavetank_sim wavetank_io
    PRIVATE kissfft)
