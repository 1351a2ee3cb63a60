"""Conway's Game of Life and its relatives.

>>> import petri_life as petri
>>> ash = petri.pattern("r-pentomino").advance(1103)
>>> ash.population
116
>>> len(ash.find(petri.pattern("glider")))
6

`petri_life.golly` has Golly's scripting interface.
"""

import os

from . import _native
from ._board import Board, open, pattern, patterns, solve, soup
from ._building import Circuit, Collision, Flight, Match, Measurement, Spacing
from ._native import Error
from ._picture import Picture
from ._reports import Census, CensusRow, Growth, Identity, Kind
from ._search import Find, Search
from ._solver import Solver
from ._values import Rect

__all__ = [
    "Board",
    "Census",
    "CensusRow",
    "Circuit",
    "Collision",
    "Error",
    "Find",
    "Flight",
    "Growth",
    "Identity",
    "Kind",
    "Match",
    "Measurement",
    "Picture",
    "Rect",
    "Search",
    "Solver",
    "Spacing",
    "open",
    "pattern",
    "patterns",
    "release_memory",
    "solve",
    "soup",
]


def release_memory() -> None:
    """Frees the engine and the caches that are kept between calls."""
    _native.release_memory()


# A forked child has none of the kept engine's threads.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=release_memory)
