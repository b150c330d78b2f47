file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(io
    SOURCES ${sources}
    LIBRARIES wavetank_io)
# NumPy writes and reads the other side of the file formats.
target_compile_definitions(io_test PRIVATE "PYTHON=\"${WAVETANK_PYTHON}\"")
