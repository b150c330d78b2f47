"""What the scene format promises, on both back ends."""

import media
import schemes
import sources
import walls
from checks import tests_of

Schemes, Walls, Media, Sources = map(tests_of, (schemes, walls, media, sources))
