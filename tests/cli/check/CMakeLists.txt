wavetank_python_test(check check_test.py)
