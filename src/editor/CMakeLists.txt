wavetank_module(editor COLD
    PUBLIC wavetank_sim
    PRIVATE wavetank_io)
