"""Searches for parents, still lifes, oscillators and spaceships."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    from ._board import Board


class Solver:
    """A search from `Board.parents` or `solve`. Iterating over it gives each distinct solution.

    After a `TimeoutError` or Ctrl+C, the next call goes on from where the search was.
    """

    best: Board | None
    """The solution with the fewest cells so far."""
    is_orphan: bool
    """Whether the search has proved a Garden of Eden, and not only that its box holds no parent."""

    def __init__(self, native: _native.Solver, wrap: Callable[[_native.Board], Board]) -> None:
        self._native = native
        self._wrap = wrap
        self.best = None
        self.is_orphan = False

    def another(self, timeout: float = math.inf) -> Board | None:
        """A solution that is no earlier one turned or moved, or None if the box has no more."""
        return self._seek(False, timeout)

    def smallest(self, timeout: float = math.inf) -> Board | None:
        """The solution with the fewest cells, or None if the box has none."""
        deadline = time.monotonic() + timeout
        while self._seek(True, deadline - time.monotonic()) is not None:
            pass
        return self.best

    def __iter__(self) -> Solver:
        return self

    def __next__(self) -> Board:
        solution = self.another()
        if solution is None:
            raise StopIteration
        return solution

    def __repr__(self) -> str:
        best = "nothing" if self.best is None else f"{self.best.population:,} cells"
        return f"<Solver: {best} so far, after {self._native.dead_ends:,} dead ends>"

    def _seek(self, is_smaller: bool, seconds: float) -> Board | None:
        result, cells = self._native.seek(is_smaller, seconds)
        if result == "timeout":
            raise TimeoutError("the time ran out before the search ended")
        self.is_orphan = result == "orphan"
        if cells is None:
            return None
        solution = self._wrap(cells)
        if self.best is None or solution.population < self.best.population:
            self.best = solution
        return solution
