wavetank_module(files
    PUBLIC wavetank_ui
    PRIVATE glfw wavetank_import wavetank_io)
