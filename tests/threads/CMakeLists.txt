wavetank_test(threads SOURCES threads_test.cpp LIBRARIES wavetank_cpu wavetank_io)
target_compile_definitions(threads_test PRIVATE EVERYTHING_SCENE="${PROJECT_SOURCE_DIR}/tests/physics/everything.toml")
