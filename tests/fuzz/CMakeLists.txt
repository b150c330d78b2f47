set(readers wavetank_import wavetank_io wavetank_sim)
wavetank_test(fuzz_samples SOURCES readers.cpp samples_test.cpp LIBRARIES ${readers})
target_compile_definitions(fuzz_samples_test PRIVATE "FUZZ_SAMPLES=\"${CMAKE_CURRENT_SOURCE_DIR}/samples\"")

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzzer fuzzer.cpp readers.cpp)
    target_include_directories(fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(fuzzer PRIVATE ${readers} -fsanitize=fuzzer)
endif()
