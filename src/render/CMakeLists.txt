wavetank_module(render
    PUBLIC wavetank_color wavetank_gl wavetank_io wavetank_scene
    PRIVATE wavetank_geometry)
