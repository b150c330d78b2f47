wavetank_module(editor COLD
    PUBLIC wavetank_analysis
    PRIVATE wavetank_io)
