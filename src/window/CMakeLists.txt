wavetank_module(window
    PUBLIC wavetank_files wavetank_io wavetank_lab wavetank_studio wavetank_ui
    PRIVATE glfw)
