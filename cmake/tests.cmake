function(wavetank_has_numpy result candidate)
    execute_process(COMMAND "${candidate}" -c "import numpy, scipy" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# The first python3 on the PATH is often a private one that cannot see the system's packages.
find_program(WAVETANK_PYTHON NAMES python3 python VALIDATOR wavetank_has_numpy REQUIRED
    DOC "A Python interpreter that can import numpy and scipy")
find_program(WAVETANK_XVFB_RUN xvfb-run REQUIRED)

# Registers a command with CTest, cut off from the user's display and settings.
function(wavetank_register name display)
    set(command ${ARGN})
    if(display)
        list(PREPEND command "${WAVETANK_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1920x1200x24 -noreset")
    endif()
    add_test(NAME ${name} COMMAND ${command})
    set_tests_properties(${name} PROPERTIES TIMEOUT $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,3600,600>)  # emulators are slow
    set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION
        DISPLAY=unset: WAYLAND_DISPLAY=unset: "XDG_CONFIG_HOME=set:${PROJECT_BINARY_DIR}/tests/config/${name}")
    if(display)
        # Two xvfb-runs that start together can pick the same server number. Since they queue, they start first.
        set_tests_properties(${name} PROPERTIES LABELS display RESOURCE_LOCK display COST 100)
    endif()
endfunction()

# wavetank_test(<name> SOURCES <file>... LIBRARIES <library>... [DISPLAY] [LOOPS]): the GoogleTest program <name>_test.
# LOOPS is for tests that go through cells or pixels themselves. The others would gain less than optimising them takes.
function(wavetank_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY;LOOPS" "" "SOURCES;LIBRARIES")
    add_executable(${name}_test ${arg_SOURCES})
    target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest GTest::gtest_main)
    wavetank_warnings(${name}_test)
    target_compile_options(${name}_test PRIVATE $<$<CONFIG:Release>:-O$<BOOL:${arg_LOOPS}>>)
    wavetank_register(${name} ${arg_DISPLAY} ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${name}_test>")
endfunction()

# wavetank_python_test(<name> <file> [DISPLAY]): one unittest file, which finds the program in $WAVETANK.
function(wavetank_python_test name file)
    cmake_parse_arguments(PARSE_ARGV 2 arg DISPLAY "" "")
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME pattern)
    wavetank_register(${name} ${arg_DISPLAY} "${WAVETANK_PYTHON}" -B -m unittest discover -v -s "${folder}" -p ${pattern})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Ran 0 tests")
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
        "WAVETANK=set:$<TARGET_FILE:wavetank>" "PYTHONPATH=set:${PROJECT_SOURCE_DIR}/tests")
endfunction()
