wavetank_module(measuring COLD
    PUBLIC wavetank_measure wavetank_panels wavetank_response wavetank_sound
    PRIVATE wavetank_cpu_solver wavetank_presenter)
