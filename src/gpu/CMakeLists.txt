wavetank_module(gpu
    SOURCES dispatch.cpp gpu_solver.cpp gpu_steps.cpp sample_queue.cpp tile_table.cpp tuning.cpp
    PUBLIC wavetank_sim wavetank_gl glm::glm
    PRIVATE wavetank_io)
