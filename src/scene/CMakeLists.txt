wavetank_module(scene
    PUBLIC wavetank_base
    PRIVATE wavetank_io muparser tomlplusplus::tomlplusplus)
