class Error(RuntimeError):
    """Something failed while running, such as a wave that grew without bound."""


class InputError(Error, ValueError):
    """The scene or the call was wrong. The message says where, and what would be right."""


class TankWarning(UserWarning):
    """A result may not be what was meant, as on too coarse a grid."""
