wavetank_module(drafting COLD
    PUBLIC wavetank_ui
    PRIVATE glfw wavetank_import wavetank_io)
