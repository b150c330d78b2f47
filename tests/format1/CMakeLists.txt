wavetank_python_test(format1 format1_test.py)
