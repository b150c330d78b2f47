wavetank_module(import COLD
    PUBLIC wavetank_scene
    PRIVATE wavetank_geometry wavetank_io)
