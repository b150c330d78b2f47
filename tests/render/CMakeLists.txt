wavetank_test(render LOOPS
    SOURCES bed_test.cpp camera_test.cpp colormap_test.cpp governor_test.cpp looks_test.cpp optics_test.cpp
        outdoors_test.cpp riders_test.cpp shaders_test.cpp studio_test.cpp views_test.cpp walls_test.cpp
    LIBRARIES wavetank_presenter wavetank_geometry wavetank_cpu_solver)
set_tests_properties(render PROPERTIES ENVIRONMENT WAVETANK_GL_DEBUG=1)

wavetank_register(render_gl33 FALSE "$<TARGET_FILE:render_test>" --gtest_filter=Views.*:StudioViews.TheLens*)
set_tests_properties(render_gl33 PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;MESA_GL_VERSION_OVERRIDE=3.3")
