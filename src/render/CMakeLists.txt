wavetank_module(render
    SOURCES camera.cpp canvas.cpp colormap.cpp cubes_view.cpp draft.cpp flat_view.cpp mesh_view.cpp
        object_layers.cpp object_paint.cpp pass.cpp quality.cpp renderer.cpp stage.cpp
        wall_contours.cpp wall_mesh.cpp
    PUBLIC wavetank_gl wavetank_io wavetank_scene
    PRIVATE wavetank_geometry)
