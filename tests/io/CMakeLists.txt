wavetank_test(io
    SOURCES files_test.cpp folders_test.cpp npy_test.cpp process_test.cpp series_test.cpp text_test.cpp video_test.cpp
    LIBRARIES wavetank_io)
# NumPy writes and reads the other side of the file formats.
target_compile_definitions(io_test PRIVATE "PYTHON=\"${WAVETANK_PYTHON}\"")
