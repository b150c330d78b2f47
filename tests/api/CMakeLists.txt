wavetank_test(library SOURCES ripple_tank_test.cpp LIBRARIES wavetank::wavetank)
wavetank_python_test(sweep sweep_test.py)

wavetank_python_test(fetch_content fetch_content_test.py)
set(builders fetch_content)
if(WAVETANK_INSTALL)
    wavetank_python_test(install install_test.py)
    list(APPEND builders install)
endif()
# A program that links this build's library needs its compiler and flags, such as a sanitizer's.
set_property(TEST ${builders} APPEND PROPERTY ENVIRONMENT_MODIFICATION
    "CMAKE=set:${CMAKE_COMMAND}" "CMAKE_GENERATOR=set:${CMAKE_GENERATOR}" "CXX=set:${CMAKE_CXX_COMPILER}"
    "CXXFLAGS=set:${CMAKE_CXX_FLAGS}" "WAVETANK_BUILD_DIR=set:${PROJECT_BINARY_DIR}")
