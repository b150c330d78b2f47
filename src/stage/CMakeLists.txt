wavetank_module(stage
    PUBLIC wavetank_analysis wavetank_render
    PRIVATE wavetank_cpu wavetank_gpu wavetank_io)
