wavetank_module(sim
    SOURCES accuracy.cpp compile.cpp footprint.cpp forcing.cpp grid.cpp layer.cpp media_map.cpp memory.cpp poke.cpp
            problem.cpp recorders.cpp signal.cpp simulation.cpp state.cpp tile_builder.cpp timeline.cpp wall_map.cpp
    PUBLIC wavetank_geometry
    PRIVATE wavetank_io)
