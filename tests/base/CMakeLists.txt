wavetank_test(base SOURCES embedded_test.cpp LIBRARIES wavetank_base wavetank_io)
target_compile_definitions(base_test PRIVATE "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"" "TEXT_FONT=\"${WAVETANK_TEXT_FONT}\"")
