file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(import
    SOURCES ${sources}
    LIBRARIES wavetank_cpu_solver wavetank_import wavetank_io)
