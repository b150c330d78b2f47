wavetank_module(widgets COLD
    PUBLIC imgui wavetank_presenter wavetank_session
    PRIVATE glfw wavetank_io)
