# The package `wavetank`: laid out in python/ of the build folder for the tests, and installed into a wheel by pip.
if(WAVETANK_TESTS)
    set(Python_EXECUTABLE "${WAVETANK_PYTHON}")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

Python_add_library(wavetank_python MODULE WITH_SOABI core.cpp)
target_link_libraries(wavetank_python PRIVATE wavetank::wavetank pybind11::pybind11_headers)
set(package "${CMAKE_CURRENT_BINARY_DIR}/wavetank")
set_target_properties(wavetank_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>" CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
wavetank_warnings(wavetank_python)
target_compile_options(wavetank_python PRIVATE $<$<CONFIG:Release>:-O0>)  # it only passes calls on
if(NOT APPLE)
    # What is linked in, such as zlib, must not be mixed up with another module's copy.
    target_link_options(wavetank_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" wavetank/*.py wavetank/*.pyi wavetank/py.typed)
foreach(file IN LISTS files)
    add_custom_command(OUTPUT "${file}" DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${file}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${file}")
endforeach()
list(TRANSFORM files PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")
add_custom_target(wavetank_python_files DEPENDS ${files})
add_dependencies(wavetank_python wavetank_python_files)

# What a wheel holds besides those files. It is installed only when asked for by name.
set(wheel COMPONENT wheel EXCLUDE_FROM_ALL)
if(SKBUILD)
    install(FILES "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt" DESTINATION "${SKBUILD_METADATA_DIR}/licenses" ${wheel})
endif()
install(TARGETS wavetank_python DESTINATION wavetank ${wheel})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The system's libraries go with it. Unlike a RUNPATH, an RPATH also serves them in finding each other.
    set_target_properties(wavetank_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
    target_link_options(wavetank_python PRIVATE LINKER:--disable-new-dtags)
    install(CODE "
        set(module \"$<TARGET_FILE:wavetank_python>\")
        set(interpreter \"${Python_EXECUTABLE}\")
        include(\"${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake\")" ${wheel})
endif()
