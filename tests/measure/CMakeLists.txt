wavetank_test(measure LOOPS
    SOURCES landmarks_test.cpp means_test.cpp settling_test.cpp signals_test.cpp theory_test.cpp
        ../support/solvers.cpp
    LIBRARIES wavetank_measure wavetank_cpu_solver wavetank_gl_solver)
set_tests_properties(measure PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
