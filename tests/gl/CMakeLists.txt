wavetank_test(gl SOURCES gl_test.cpp LIBRARIES wavetank_gl)
wavetank_test(gl_window SOURCES window_test.cpp LIBRARIES wavetank_gl DISPLAY)
set_tests_properties(gl gl_window PROPERTIES ENVIRONMENT WAVETANK_GL_DEBUG=1)
