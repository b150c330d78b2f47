wavetank_module(modes_panel COLD
    PUBLIC wavetank_measuring wavetank_modes
    PRIVATE wavetank_response)
