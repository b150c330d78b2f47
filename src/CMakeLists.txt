# The program lands at the top of the build folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# What the library is made of. None of it may need a window, OpenGL, sound or a font.
set(library_modules base io scene geometry sim cpu)
set(program_modules analysis import gl gpu render stage editor ui drafting lab files studio window bench app)

foreach(module IN LISTS library_modules ITEMS api)
    add_subdirectory(${module})
endforeach()

if(WAVETANK_PROGRAM)
    foreach(module IN LISTS program_modules)
        add_subdirectory(${module})
    endforeach()
    if(WIN32)
        target_link_libraries(wavetank PRIVATE wavetank_windows)
        add_subdirectory(windows)
    endif()
endif()
