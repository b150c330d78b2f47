wavetank_module(editor
    SOURCES poke_tool.cpp preferences.cpp session.cpp stepper.cpp
    PUBLIC wavetank_sim
    PRIVATE wavetank_io)
