cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

# With -DWAVETANK_URL=<git URL>, wavetank is fetched and built here. Without, it must be installed.
if(WAVETANK_URL)
    include(FetchContent)
    FetchContent_Declare(wavetank GIT_REPOSITORY "${WAVETANK_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(wavetank)
else()
    find_package(wavetank 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE wavetank::wavetank)
