wavetank_test(analysis
    SOURCES means_test.cpp signals_test.cpp theory_test.cpp ../support/solvers.cpp
    LIBRARIES wavetank_analysis wavetank_cpu wavetank_gpu)
set_tests_properties(analysis PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
