wavetank_test(graphs SOURCES graph_test.cpp overlays_test.cpp
    LIBRARIES wavetank_measuring wavetank_io wavetank_cpu_solver)
target_compile_definitions(graphs_test PRIVATE
    "LIST_SVG=\"'${WAVETANK_PYTHON}' -I -S '${CMAKE_CURRENT_SOURCE_DIR}/list_svg.py'\"")
set_tests_properties(graphs PROPERTIES ENVIRONMENT WAVETANK_GL_DEBUG=1)
