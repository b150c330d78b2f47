wavetank_module(io
    PUBLIC wavetank_base
    PRIVATE JPEG::JPEG PNG::PNG Threads::Threads)
