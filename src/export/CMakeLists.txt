# The widgets draw the overlays of a picture.
wavetank_module(export PUBLIC wavetank_io wavetank_widgets)
