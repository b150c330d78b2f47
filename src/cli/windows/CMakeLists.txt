# What makes the program at home on Windows. These are objects, since nothing refers to them.
enable_language(RC)
configure_file(wavetank.rc.in wavetank.rc @ONLY)
add_library(wavetank_windows OBJECT start.cpp "${CMAKE_CURRENT_BINARY_DIR}/wavetank.rc")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/wavetank.rc" PROPERTIES
    OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/wavetank.manifest;${PROJECT_SOURCE_DIR}/packaging/wavetank.ico")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    target_sources(wavetank_windows PRIVATE utf8_paths.cpp)
    target_link_options(wavetank_windows INTERFACE LINKER:--wrap=mbrtowc)
endif()
