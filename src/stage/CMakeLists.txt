wavetank_module(stage
    PUBLIC wavetank_render wavetank_sim
    PRIVATE wavetank_cpu wavetank_gpu wavetank_io)
