wavetank_python_test(bench bench_test.py)
