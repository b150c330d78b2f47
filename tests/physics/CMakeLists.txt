wavetank_python_test(physics_theory test_theory.py)
wavetank_python_test(physics_features test_features.py)
wavetank_python_test(physics_gallery test_gallery.py)
wavetank_python_test(physics_water test_water.py)
set_tests_properties(physics_water PROPERTIES COST 50)  # long, so it starts early
wavetank_python_test(physics_responses test_responses.py)
