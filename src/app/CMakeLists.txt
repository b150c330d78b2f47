wavetank_module(app COLD
    PUBLIC wavetank_window
    PRIVATE CLI11::CLI11 glfw nlohmann_json::nlohmann_json wavetank_bench wavetank_cpu wavetank_gpu wavetank_import wavetank_io)

add_executable(wavetank main.cpp)
target_link_libraries(wavetank PRIVATE wavetank_app)
wavetank_warnings(wavetank)
