include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/wavetank")
set(find_dependencies "find_dependency(Threads)")
set(dependencies Threads::Threads)
set(debian_dependencies "")

# A static library passes on what it links with. The user finds a system's library again, and gets a fetched one from
# beside ours.
macro(pass_on package target debian_package fetched_file)
    get_property(is_imported TARGET ${target} PROPERTY IMPORTED)
    if(is_imported)
        string(APPEND find_dependencies "\nfind_dependency(${package})")
        list(APPEND dependencies ${target})
        list(APPEND debian_dependencies ${debian_package})
    elseif(NOT "${fetched_file}" STREQUAL "")
        set(name "${CMAKE_STATIC_LIBRARY_PREFIX}${package}${CMAKE_STATIC_LIBRARY_SUFFIX}")
        install(FILES "${fetched_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/wavetank" RENAME "${name}")
        list(APPEND dependencies "$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/wavetank/${name}")
    endif()
endmacro()

pass_on(fmt fmt::fmt libfmt-dev $<TARGET_FILE:fmt::fmt>)
if(TARGET Fontconfig::Fontconfig)
    pass_on(Fontconfig Fontconfig::Fontconfig libfontconfig-dev "")
endif()
pass_on(HarfBuzz HarfBuzz::harfbuzz libharfbuzz-dev $<TARGET_FILE:HarfBuzz::harfbuzz>)
pass_on(hwy hwy::hwy libhwy-dev $<TARGET_FILE:hwy::hwy>)
pass_on(JPEG JPEG::JPEG libjpeg-dev $<TARGET_PROPERTY:JPEG::JPEG,INTERFACE_LINK_LIBRARIES>)
pass_on(muparser muparser::muparser libmuparser-dev $<TARGET_FILE:muparser>)
pass_on(PNG PNG::PNG libpng-dev $<TARGET_FILE:PNG::PNG>)
pass_on(SndFile SndFile::sndfile libsndfile1-dev $<TARGET_FILE:SndFile::sndfile>)
if(TARGET mp3lame)  # libsndfile was fetched, with its codecs; each comes before those that it calls
    foreach(codec FLAC vorbisenc vorbis opus ogg libmpg123 mp3lame)
        pass_on(${codec} ${codec} "" $<TARGET_FILE:${codec}>)
    endforeach()
    if(WIN32)
        list(APPEND dependencies shlwapi)
    endif()
endif()
pass_on(tomlplusplus tomlplusplus::tomlplusplus libtomlplusplus-dev "")
foreach(dependency IN LISTS dependencies)
    set_property(TARGET wavetank_api APPEND PROPERTY
        INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:$<LINK_ONLY:${dependency}>>")
endforeach()

install(TARGETS wavetank_api EXPORT wavetank INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/wavetank" "${PROJECT_BINARY_DIR}/generated/wavetank" TYPE INCLUDE)
install(EXPORT wavetank NAMESPACE wavetank:: FILE wavetank-targets.cmake DESTINATION "${config_folder}")

configure_file(wavetank-config.cmake.in wavetank-config.cmake @ONLY)
write_basic_package_version_file(wavetank-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/wavetank-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/wavetank-config-version.cmake"
    "${PROJECT_SOURCE_DIR}/third_party/FindHarfBuzz.cmake" "${PROJECT_SOURCE_DIR}/third_party/FindSndFile.cmake"
    DESTINATION "${config_folder}")

set(library_docs "${CMAKE_INSTALL_DATAROOTDIR}/doc/libwavetank-dev")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${library_docs}" RENAME copyright)
install(FILES "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt" DESTINATION "${library_docs}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples/embed" DESTINATION "${library_docs}/examples")
