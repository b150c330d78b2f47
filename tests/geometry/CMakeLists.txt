wavetank_test(geometry SOURCES geometry_test.cpp LIBRARIES wavetank_geometry)
