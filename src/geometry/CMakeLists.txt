wavetank_module(geometry
    SOURCES index_field.cpp outline.cpp painting.cpp sampler.cpp
    PUBLIC wavetank_scene
    PRIVATE wavetank_io)
