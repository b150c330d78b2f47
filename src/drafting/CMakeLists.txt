wavetank_module(drafting
    PUBLIC wavetank_ui
    PRIVATE glfw wavetank_import wavetank_io)
