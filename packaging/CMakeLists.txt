# What is installed, in the components `program` and `library`. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)

include(library.cmake)
if(WAVETANK_PROGRAM)
    include(program.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(packages.cmake)
endif()
