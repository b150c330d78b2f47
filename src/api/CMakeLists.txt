# wavetank::wavetank: one archive with the public interface and the modules under it, but not the window's files.
add_library(wavetank_api STATIC arrays.cpp measurements.cpp overview.cpp recording.cpp ripple_tank.cpp)
add_library(wavetank::wavetank ALIAS wavetank_api)
set_target_properties(wavetank_api PROPERTIES OUTPUT_NAME wavetank EXPORT_NAME wavetank)
wavetank_warnings(wavetank_api)
wavetank_embed(wavetank_api icons)
wavetank_embed(wavetank_api thumbnails)

foreach(module IN ITEMS base io scene geometry color sim cpu_solver response modes)
    target_sources(wavetank_api PRIVATE
        "$<FILTER:$<TARGET_OBJECTS:wavetank_${module}>,EXCLUDE,embedded_(icons|thumbnails)>")
    target_link_libraries(wavetank_api PRIVATE $<BUILD_INTERFACE:wavetank_${module}>)
endforeach()

target_compile_features(wavetank_api PUBLIC cxx_std_20)
target_include_directories(wavetank_api INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>")
