wavetank_module(bench
    PUBLIC wavetank_gl
    PRIVATE glfw hwy::hwy nlohmann_json::nlohmann_json wavetank_cpu_solver wavetank_gl_solver wavetank_window)
set_source_files_properties(velocity_form.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
