"""What the scene format promises, on both back ends."""

import hard_walls
import media
import schemes
import sources
import walls
from checks import tests_of

Schemes, Walls, HardWalls, Media, Sources = map(tests_of, (schemes, walls, hard_walls, media, sources))
