wavetank_test(geometry SOURCES geometry_test.cpp picture_test.cpp LIBRARIES wavetank_geometry wavetank_io)
