"""The transmission of a Bragg mirror for 600 nm: four pairs of quarter-wave layers in a vacuum."""

import wavetank

C = 299_792_458
WIDTH, HEIGHT = 1600e-9, 40e-9  # a plane wave needs only a strip

layers, x = [], 500e-9
for index in [2.3, 1.45] * 4:
    thickness = 600e-9 / 4 / index
    box = {"center": [x + thickness / 2, HEIGHT / 2], "size": [thickness, 2 * HEIGHT]}
    layers.append({"shape": "rectangle", "material": "medium", "index": index} | box)
    x += thickness

edges = {"left": "absorbing", "right": "absorbing", "bottom": "periodic", "top": "periodic"}
tank = wavetank.RippleTank.load({
    "tank": {"wave": "light", "size": [WIDTH, HEIGHT], "resolution": 320, "edges": edges},
    "object": layers,
    "source": [{"shape": "line", "from": [200e-9, 0], "to": [200e-9, HEIGHT], "wavelength": "600 nm"}],
    "screen": [{"name": "behind", "from": [1400e-9, 0], "to": [1400e-9, HEIGHT]}],
})
spectrum = tank.spectrum(C / 900e-9, C / 450e-9, points=101)

for frequency, share in zip(spectrum.frequencies[::10], spectrum.transmission["behind"][::10]):
    print(f"{C / frequency * 1e9:.0f} nm: {share:.3f}")
