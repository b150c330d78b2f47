wavetank_module(bench
    SOURCES gl_baselines.cpp measure_frames.cpp measure_solvers.cpp memory_ceiling.cpp product.cpp report.cpp
            velocity_form.cpp
    PUBLIC wavetank_gl
    PRIVATE glfw hwy::hwy nlohmann_json::nlohmann_json wavetank_cpu wavetank_gpu wavetank_window)
if(NOT MSVC)
    set_source_files_properties(velocity_form.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()
