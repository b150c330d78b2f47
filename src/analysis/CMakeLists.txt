wavetank_module(analysis
    PUBLIC wavetank_sim wavetank_io
    PRIVATE kissfft)
