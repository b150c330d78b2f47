wavetank_module(panels COLD
    PUBLIC wavetank_solvers wavetank_widgets
    PRIVATE glfw wavetank_io wavetank_sound)
