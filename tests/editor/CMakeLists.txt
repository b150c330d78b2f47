file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(editor SOURCES ${sources} LIBRARIES wavetank_cpu wavetank_editor wavetank_stage)
