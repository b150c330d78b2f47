# Finds the shared libraries that `module` needs, but for those that every Linux has, and puts them into the wheel.
file(GET_RUNTIME_DEPENDENCIES MODULES "${module}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.(so|musl)")
cmake_path(GET module FILENAME name)
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND "${interpreter}" "${CMAKE_CURRENT_LIST_DIR}/bundle.py" "${CMAKE_INSTALL_PREFIX}/wavetank/${name}" ${libraries})
