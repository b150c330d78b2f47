# The widgets draw the overlays of a picture.
wavetank_module(export COLD PUBLIC wavetank_io wavetank_widgets)
