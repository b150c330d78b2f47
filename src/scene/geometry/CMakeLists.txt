wavetank_module(geometry
    PUBLIC wavetank_scene
    PRIVATE wavetank_io)
