wavetank_module(io
    PUBLIC wavetank_base
    PRIVATE FastFloat::fast_float JPEG::JPEG PNG::PNG SndFile::sndfile Threads::Threads)
