wavetank_module(session COLD
    PUBLIC wavetank_measure
    PRIVATE wavetank_io)
