wavetank_module(window COLD
    PUBLIC wavetank_drawing wavetank_documents wavetank_io wavetank_measuring wavetank_export_dialog wavetank_panels
    PRIVATE glfw wavetank_import)
