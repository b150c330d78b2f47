wavetank_test(files SOURCES files_test.cpp LIBRARIES wavetank_files wavetank_io)
wavetank_python_test(program_recovery recovery_test.py DISPLAY)
