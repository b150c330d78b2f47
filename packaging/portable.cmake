# For an archive that does not depend on the system's versions of our libraries, this has them all fetched and linked
# in: cmake -B build-portable -C packaging/portable.cmake
foreach(package CLI11 Eigen3 FastFloat fmt Fontconfig glfw3 glm HarfBuzz hwy imgui JPEG muparser nlohmann_json
        PNG SDL2 SndFile Spectra tomlplusplus)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON CACHE BOOL "")
endforeach()
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The oldest macOS that the program runs on")
