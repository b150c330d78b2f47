wavetank_module(drawing COLD
    PUBLIC wavetank_panels
    PRIVATE glfw wavetank_import wavetank_io)
