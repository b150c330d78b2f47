wavetank_module(cli COLD
    PUBLIC wavetank_window
    PRIVATE CLI11::CLI11 glfw nlohmann_json::nlohmann_json wavetank_bench wavetank_check wavetank_cpu_solver wavetank_gl_solver wavetank_import wavetank_io wavetank_modes wavetank_response)

add_executable(wavetank main.cpp)
target_link_libraries(wavetank PRIVATE wavetank_cli)
wavetank_warnings(wavetank)
