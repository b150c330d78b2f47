wavetank_module(documents COLD
    PUBLIC wavetank_panels
    PRIVATE glfw wavetank_import wavetank_io)
