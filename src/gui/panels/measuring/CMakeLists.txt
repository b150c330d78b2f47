wavetank_module(measuring COLD
    PUBLIC wavetank_measure wavetank_panels wavetank_sound)
