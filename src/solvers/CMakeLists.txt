wavetank_module(solvers COLD
    PUBLIC wavetank_gl wavetank_sim
    PRIVATE wavetank_cpu_solver wavetank_gl_solver wavetank_io)
