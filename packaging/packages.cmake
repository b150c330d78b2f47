# `cpack` makes one archive of everything, and `cpack -G DEB` the packages wavetank and libwavetank-dev.
set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
endif()
string(REPLACE Darwin macos system "${CMAKE_SYSTEM_NAME}")
string(TOLOWER "wavetank-${PROJECT_VERSION}-${system}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The wavetank contributors" CACHE STRING "Who maintains the packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
list(REMOVE_ITEM CPACK_COMPONENTS_ALL wheel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME wavetank)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Click to make waves, send them through slits and lenses, and take away
pictures, videos and numbers.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded or started at run time.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl1, libgl1")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS ffmpeg)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libwavetank-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The solver as a static C++ library, with its headers and CMake files.")
list(JOIN debian_dependencies ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

include(CPack)
