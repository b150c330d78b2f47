wavetank_module(ui
    SOURCES format.cpp gui.cpp overlays.cpp paint.cpp theme.cpp
    PUBLIC imgui wavetank_editor wavetank_stage
    PRIVATE glfw wavetank_io)
