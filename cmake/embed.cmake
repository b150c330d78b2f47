# wavetank_embed(<target> <group> NAMES <path in the program>... FILES <file>...)
# Compiles the files into the target as wavetank::embedded_<group>(). A group is rebuilt when one of its files changes.
function(wavetank_embed target group)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "NAMES;FILES")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${group}.cpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -DGROUP=${group} "-DNAMES=${arg_NAMES}" "-DFILES=${arg_FILES}" "-DOUTPUT=${output}"
            -P "${script}"
        DEPENDS ${arg_FILES} "${script}"
        COMMENT "Embedding ${group}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
