cmake_minimum_required(VERSION 3.24)
project(wavetank VERSION 0.1.0 DESCRIPTION "A ripple tank" LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(WAVETANK_TESTS "Build the tests" OFF)
option(WAVETANK_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/targets.cmake)
add_subdirectory(third_party)
add_subdirectory(src)

if(WAVETANK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
