# The sanitized builds are spared the rest of sim and session, which no reader calls and which are slow to compile.
set(sources sim/music/groove.cpp sim/music/song.cpp sim/music/song_reader.cpp sim/music/spectrogram.cpp
    session/preferences.cpp)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/src/")
list(APPEND sources readers.cpp)
set(libraries kissfft wavetank_import wavetank_io)

wavetank_test(fuzz_samples SOURCES ${sources} samples_test.cpp LIBRARIES ${libraries})
target_compile_definitions(fuzz_samples_test PRIVATE "FUZZ_SAMPLES=\"${CMAKE_CURRENT_SOURCE_DIR}/samples\"")

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzzer ${sources} fuzzer.cpp)
    target_include_directories(fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(fuzzer PRIVATE ${libraries} -fsanitize=fuzzer)
endif()
