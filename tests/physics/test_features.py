"""What the scene format promises, on both back ends."""

import bursts_and_rows
import hard_walls
import materials
import media
import schemes
import sources
import walls
from checks import tests_of

Schemes, Walls, HardWalls, Media, Materials, Sources = map(tests_of, (schemes, walls, hard_walls, media, materials, sources))
BurstsAndRows = tests_of(bursts_and_rows)
