"""Real water against linear theory, on both back ends."""

import water
from checks import tests_of

Water = tests_of(water)
