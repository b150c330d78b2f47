"""A shot gather over a reflector 400 m down, with the speeds and the wavelet from NumPy."""

import numpy as np
import wavetank

speed = np.full((240, 280), 2000.0)  # one value for each cell of 2.5 m, from the bottom
speed[:60] = 3000
phase = np.pi * 25 * (np.arange(120) / 1000 - 0.06)
wavelet = (1 - 2 * phase**2) * np.exp(-phase**2)  # Ricker's, of 25 Hz, with its peak at 0.06 s

tank = wavetank.RippleTank.load({
    "tank": {"wave": "sound", "size": [700, 600], "resolution": 280, "speed": 2000, "edges": "absorbing"},
    "object": [{"shape": "rectangle", "center": [350, 300], "size": [700, 600], "material": "medium", "speed": speed}],
    "source": [{"position": [100, 550], "signal": wavelet, "sample_rate": 1000}],
    "probe": [{"name": "receivers", "shape": "line", "from": [150, 550], "to": [600, 550], "count": 46}],
})
tank.start_recording()
tank.run_until(0.7)
times, gather = tank.series("receivers")  # (steps,) and (steps, 46)
offsets = tank.probe_positions("receivers")[:, 0] - 100

for offset, trace in zip(offsets[::9], gather.T[::9]):
    late = times > offset / 2000 + 0.16  # after the direct wave
    print(f"{offset:.0f} m: the reflection peaks at {times[late][trace[late].argmax()]:.3f} s")
