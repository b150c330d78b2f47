wavetank_module(ui
    PUBLIC imgui wavetank_editor wavetank_stage
    PRIVATE glfw wavetank_io)
