file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(scene SOURCES ${sources} LIBRARIES wavetank_scene wavetank_io)
target_compile_definitions(scene_test PRIVATE "REFERENCE_PAGE=\"${PROJECT_SOURCE_DIR}/docs/scene-format.md\"")
