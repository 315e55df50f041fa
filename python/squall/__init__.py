"""Compressible flow by flux reconstruction: steer a `Case`, or `read` a solution file."""

from squall._case import Case, State, Statistics
from squall._errors import BadInputError, DivergedError, Error, MachineError, NotConvergedError
from squall._flow import Flow, Triangulation, read
from squall._library import core

__version__ = core.version()

__all__ = [
    "BadInputError",
    "Case",
    "DivergedError",
    "Error",
    "Flow",
    "MachineError",
    "NotConvergedError",
    "State",
    "Statistics",
    "Triangulation",
    "read",
]
