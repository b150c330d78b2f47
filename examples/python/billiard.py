"""The lowest modes of a billiard: an equilateral triangle with fixed walls and sides of 1 m."""

import numpy as np
import wavetank

corners = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]]) + 0.05
tank = wavetank.RippleTank.load({
    "tank": {"size": [1.1, 1], "resolution": 132},
    "object": [{"shape": "polygon", "points": corners, "invert": True}],
})
modes = tank.modes(10)

for frequency, shape in zip(modes.frequencies, modes.shapes):
    row, column = np.unravel_index(shape.argmax(), shape.shape)
    print(f"{frequency:.4f} Hz, highest at x = {(column + 0.5) * tank.cell():.2f} m, y = {(row + 0.5) * tank.cell():.2f} m")
