"""The solver's accuracy, on both back ends."""

import edges
import modes
import optics
from checks import tests_of

Modes, Edges, Optics = map(tests_of, (modes, edges, optics))
