wavetank_module(io
    SOURCES ffmpeg.cpp files.cpp folders.cpp image.cpp npy.cpp numbered_frames.cpp process.cpp series.cpp text.cpp
        video.cpp
    PUBLIC wavetank_base
    PRIVATE PNG::PNG Threads::Threads)
