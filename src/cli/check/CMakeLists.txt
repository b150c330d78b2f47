wavetank_module(check COLD
    PUBLIC wavetank_gl
    PRIVATE nlohmann_json::nlohmann_json wavetank_cpu_solver wavetank_gl_solver wavetank_presenter wavetank_session)
