wavetank_module(editor
    PUBLIC wavetank_sim
    PRIVATE wavetank_io)
