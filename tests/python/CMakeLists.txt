if(NOT WAVETANK_PYTHON_PACKAGE)
    return()
endif()
wavetank_python_test(python "*_test.py")
set_property(TEST python APPEND PROPERTY ENVIRONMENT_MODIFICATION "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python"
    "CMAKE=set:${CMAKE_COMMAND}" "WAVETANK_BUILD_DIR=set:${PROJECT_BINARY_DIR}")
