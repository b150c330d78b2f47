wavetank_module(files
    PUBLIC wavetank_ui
    PRIVATE glfw wavetank_io)
