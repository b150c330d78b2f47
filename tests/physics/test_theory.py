"""The solver's accuracy, on both back ends."""

import edges
import found_modes
import modes
import optics
from checks import tests_of

Modes, Edges, Optics, FoundModes = map(tests_of, (modes, edges, optics, found_modes))
