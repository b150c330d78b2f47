wavetank_module(io
    PUBLIC wavetank_base
    PRIVATE FastFloat::fast_float HarfBuzz::harfbuzz JPEG::JPEG PNG::PNG SndFile::sndfile Threads::Threads)
if(TARGET Fontconfig::Fontconfig)
    target_link_libraries(wavetank_io PRIVATE Fontconfig::Fontconfig)
    target_compile_definitions(wavetank_io PRIVATE WAVETANK_FONTCONFIG)
endif()
