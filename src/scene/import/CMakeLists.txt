wavetank_module(import
    PUBLIC wavetank_scene
    PRIVATE wavetank_geometry wavetank_io)
