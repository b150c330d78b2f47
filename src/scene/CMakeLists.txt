wavetank_module(scene COLD
    PUBLIC wavetank_base
    PRIVATE wavetank_io muparser tomlplusplus::tomlplusplus)
