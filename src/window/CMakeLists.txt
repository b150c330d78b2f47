wavetank_module(window
    SOURCES camera_control.cpp capture.cpp input.cpp meters.cpp window.cpp window_commands.cpp
    PUBLIC wavetank_ui wavetank_io
    PRIVATE glfw)
