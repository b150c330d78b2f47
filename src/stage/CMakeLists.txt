wavetank_module(stage
    SOURCES backend.cpp gain.cpp presenter.cpp
    PUBLIC wavetank_render wavetank_sim
    PRIVATE wavetank_cpu wavetank_gpu wavetank_io)
