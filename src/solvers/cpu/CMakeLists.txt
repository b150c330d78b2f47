wavetank_module(cpu_solver
    PUBLIC wavetank_sim Threads::Threads
    PRIVATE hwy::hwy)
# Only the multiply-adds that the kernels ask for are fused, so every path through them rounds alike.
set_source_files_properties(kernels.cpp water_kernels.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
