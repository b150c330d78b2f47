wavetank_test(studio SOURCES take_test.cpp ../support/solvers.cpp LIBRARIES wavetank_cpu wavetank_editor wavetank_gpu)
set_tests_properties(studio PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
