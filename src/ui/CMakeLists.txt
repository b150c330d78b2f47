wavetank_module(ui
    SOURCES actions.cpp bars.cpp format.cpp gui.cpp interface.cpp overlays.cpp paint.cpp panel.cpp properties.cpp
            theme.cpp toasts.cpp widgets.cpp
    PUBLIC imgui wavetank_editor wavetank_stage
    PRIVATE glfw wavetank_io)
