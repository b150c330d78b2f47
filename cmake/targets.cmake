# wavetank_warnings(<target>): the compiler settings that all of our own code shares.
function(wavetank_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
    # Designated initialisers leave out the fields that keep their defaults.
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports an overlap that is not there in "text" + std::string (GCC bug 105651).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
        # GCC takes the .cpp files that a unity file includes for headers, where a file-local member would be wrong.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Otherwise position-independent code inlines no function that another file can call.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${WAVETANK_WERROR})
    list(TRANSFORM WAVETANK_EDITED PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE edited)
    set_property(SOURCE ${edited} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# wavetank_cold(<target>): for code with no inner loops, where full optimisation would only double the build's time.
function(wavetank_cold target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# wavetank_module(<name> [COLD] [PUBLIC <library>...] [PRIVATE <library>...]): this folder as the library
# wavetank_<name>, with those of its subfolders that have no CMakeLists.txt.
function(wavetank_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg COLD "" "PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS [a-z]*.cpp */[a-z]*.cpp)
    file(GLOB lists */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        file(GLOB theirs "${folder}/*.cpp")
        list(REMOVE_ITEM sources ${theirs})
    endforeach()
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    # On Windows, NAME_windows.cpp takes the place of NAME.cpp.
    file(GLOB unused *_windows.cpp)
    if(WIN32)
        list(TRANSFORM unused REPLACE "_windows\\.cpp$" .cpp)
    endif()
    list(REMOVE_ITEM sources ${unused})
    add_library(wavetank_${name} STATIC ${sources})
    target_include_directories(wavetank_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(wavetank_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    wavetank_warnings(wavetank_${name})
    if(arg_COLD)
        wavetank_cold(wavetank_${name})
    endif()

    if(CMAKE_UNITY_BUILD)
        # Highway compiles a file once for each instruction set by including it again, so it cannot share a unit.
        # Nor can a file that brings in Windows' macros, which take names such as near and far.
        foreach(source IN LISTS sources)
            file(STRINGS "${source}" stands_alone REGEX "hwy/foreach_target|<windows\\.h>")
            if(stands_alone)
                set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
            endif()
        endforeach()
    endif()
endfunction()
