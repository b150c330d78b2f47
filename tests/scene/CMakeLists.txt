wavetank_test(scene SOURCES bad_input_test.cpp read_test.cpp reference_test.cpp LIBRARIES wavetank_scene wavetank_io)
target_compile_definitions(scene_test PRIVATE "REFERENCE_PAGE=\"${PROJECT_SOURCE_DIR}/docs/scene-format.md\"")
