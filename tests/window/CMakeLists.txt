file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
wavetank_test(window SOURCES ${sources} LIBRARIES glfw wavetank_window DISPLAY)
wavetank_python_test(program_window program_test.py DISPLAY)
set_tests_properties(window program_window PROPERTIES ENVIRONMENT WAVETANK_GL_DEBUG=1)
