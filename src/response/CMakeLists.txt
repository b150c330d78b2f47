wavetank_module(response PUBLIC wavetank_sim)
