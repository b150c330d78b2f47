wavetank_test(sim LOOPS
    SOURCES cut_cells_test.cpp edits_test.cpp extremes_test.cpp growth_test.cpp level_test.cpp materials_test.cpp
            music_test.cpp phase_lag_test.cpp pumping_test.cpp reversal_test.cpp ../support/random_scenes.cpp
            rhythm_search.cpp sources_test.cpp state_test.cpp water_test.cpp ../support/solvers.cpp
    LIBRARIES wavetank_cpu_solver wavetank_gl_solver wavetank_io)
target_compile_definitions(sim_test PRIVATE EVERYTHING_SCENE="${PROJECT_SOURCE_DIR}/tests/physics/everything.toml"
                                            DATA_FOLDER="${PROJECT_SOURCE_DIR}/tests/format1")
# On small grids, llvmpipe's threads spend longer waking each other than working.
set_tests_properties(sim PROPERTIES COST 60 ENVIRONMENT "WAVETANK_GL_DEBUG=1;LP_NUM_THREADS=0")
