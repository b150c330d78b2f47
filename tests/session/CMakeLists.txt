file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(session
    SOURCES ${sources} ../support/solvers.cpp
    LIBRARIES wavetank_cpu_solver wavetank_gl_solver wavetank_presenter wavetank_session wavetank_solvers)
set_tests_properties(session PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
