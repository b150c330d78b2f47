"""Two-dimensional waves on a membrane, in water, of sound and of light, on the CPU and in SI units.

    tank = wavetank.RippleTank.load("double-slit", ["tank.resolution=960"])
    tank.run_until(12)
    u = tank.field()
"""

from ._core import version as _version
from ._errors import Error, InputError, TankWarning
from ._results import FarField, Modes, Power, Series, Spectrum
from ._tank import RippleTank

__version__: str = _version
__all__ = ["Error", "FarField", "InputError", "Modes", "Power", "RippleTank", "Series", "Spectrum", "TankWarning"]

for _name in __all__:  # so that tracebacks and pickles name them as users do
    globals()[_name].__module__ = __name__
