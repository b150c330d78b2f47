wavetank_module(sim
    PUBLIC wavetank_geometry
    PRIVATE wavetank_io kissfft)
