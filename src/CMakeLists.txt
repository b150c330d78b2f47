# The program lands at the top of the build folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# What the library is made of. None of it may need a window, OpenGL or sound.
set(library_modules base io scene scene/geometry color sim solvers/cpu response modes)
# Each depends only on those before it.
set(program_modules
    scene/import measure gl solvers/gl solvers render render/presenter session gui/sound gui/widgets export
    gui/panels gui/panels/drawing gui/panels/measuring gui/panels/modes gui/panels/documents gui/panels/export
    gui/window cli/bench cli/check cli)

foreach(module IN LISTS library_modules ITEMS api)
    add_subdirectory(${module})
endforeach()

if(WAVETANK_PROGRAM)
    foreach(module IN LISTS program_modules)
        add_subdirectory(${module})
    endforeach()
    if(WIN32)
        target_link_libraries(wavetank PRIVATE wavetank_windows)
        add_subdirectory(cli/windows)
    endif()
endif()
