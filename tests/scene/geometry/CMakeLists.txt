wavetank_test(geometry LOOPS SOURCES geometry_test.cpp picture_test.cpp text_test.cpp LIBRARIES wavetank_geometry wavetank_io)
