wavetank_module(window COLD
    PUBLIC wavetank_drafting wavetank_files wavetank_io wavetank_lab wavetank_studio wavetank_ui
    PRIVATE glfw wavetank_import)
