wavetank_module(window COLD
    PUBLIC wavetank_drawing wavetank_documents wavetank_io wavetank_measuring wavetank_modes_panel wavetank_export_dialog wavetank_panels
    PRIVATE glfw wavetank_import)
