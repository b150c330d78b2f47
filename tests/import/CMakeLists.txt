file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(import
    SOURCES ${sources}
    LIBRARIES wavetank_cpu wavetank_import wavetank_io)
