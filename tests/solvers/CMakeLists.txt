wavetank_test(solvers LOOPS
    SOURCES stepping_test.cpp ../support/random_scenes.cpp ../support/solvers.cpp
    LIBRARIES hwy::hwy wavetank_cpu_solver wavetank_gl_solver)
wavetank_test(device LOOPS
    SOURCES device_test.cpp ../support/solvers.cpp
    LIBRARIES wavetank_cpu_solver wavetank_gl_solver wavetank_presenter wavetank_solvers)
set_tests_properties(solvers device PROPERTIES ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
wavetank_test(threads LOOPS SOURCES threads_test.cpp LIBRARIES wavetank_cpu_solver wavetank_io)
foreach(test solvers_test threads_test)
    target_compile_definitions(${test} PRIVATE EVERYTHING_SCENE="${PROJECT_SOURCE_DIR}/tests/physics/everything.toml")
endforeach()
