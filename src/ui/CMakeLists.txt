wavetank_module(ui COLD
    PUBLIC imgui wavetank_editor wavetank_stage
    PRIVATE glfw wavetank_io)
