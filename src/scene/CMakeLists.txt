wavetank_module(scene
    SOURCES check.cpp formula.cpp load.cpp param.cpp read.cpp schema.cpp schema_object.cpp schema_source.cpp
            setting.cpp spelling.cpp toml.cpp toml_limits.cpp value.cpp where.cpp
    PUBLIC wavetank_base
    PRIVATE wavetank_io muparser tomlplusplus::tomlplusplus)
