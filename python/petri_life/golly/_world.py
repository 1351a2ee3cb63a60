"""All that Golly's functions act on. A layer is a view of a universe, which its clones share."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import _native
from .._native import Error
from .._values import Notes, Rect
from ._front import Front

Cell = tuple[int, int, int]

ALGORITHMS = {
    "QuickLife": 10,
    "HashLife": 8,
    "Generations": 8,
    "Larger than Life": 10,
    "JvN": 8,
    "Super": 8,
    "RuleLoader": 8,
}
"""Golly's algorithms, each with its usual base step. Here they are only labels."""

MAX_WAITING_CELLS = 20_000

_FAR = 2**120
_serial_numbers = itertools.count()


def next_serial() -> int:
    return next(_serial_numbers)


class Universe:
    def __init__(self, board: _native.Board) -> None:
        self._edits: dict[tuple[int, int], int] = {}
        self.algorithm = "QuickLife"
        self.load(board, Notes())

    def load(self, board: _native.Board, notes: Notes, path: str = "") -> None:
        """Starts on another pattern."""
        self.serial = next_serial()
        self.board = board
        self._is_edited = False
        self.notes = notes
        self.path = path
        self.start: _native.Board | None = None
        self.selection: Rect | None = None
        self.base = ALGORITHMS[self.algorithm]
        self.exponent = 0
        self.adopt_rule()

    def adopt_rule(self) -> None:
        """Takes note of the board's rule, since single cells are checked against it very often."""
        self.rule = self._board.rule()
        self.rule_name = str(self.rule)
        self.states = self.rule.states()
        self.grid = grid_of(self.rule)
        self.colors: dict[int, tuple[int, int, int]] = {}

    @property
    def board(self) -> _native.Board:
        if self._edits:
            self._apply_edits()
        return self._board

    @board.setter
    def board(self, board: _native.Board) -> None:
        self._board = board
        self._edits = {}
        self._is_edited = True

    @property
    def is_edited(self) -> bool:
        return self._is_edited or bool(self._edits)

    def _apply_edits(self) -> None:
        cells = [(x, y, state) for (x, y), state in self._edits.items()]
        self.board = self._board.with_cells(cells)

    def travel_to(self, board: _native.Board) -> None:
        """Takes another generation of the same pattern, which is no edit."""
        self._board = board

    def state(self, x: int, y: int) -> int:
        state = self._edits.get((x, y))
        return self._board.state(x, y) if state is None else state

    def set_cells(self, cells: Iterable[Cell]) -> None:
        """Cells wait in a dictionary until the board is needed, which makes each one cheap."""
        left, top, width, height = self.grid
        right, bottom = left + width, top + height
        for x, y, state in cells:
            if not (left <= x < right and top <= y < bottom):
                raise Error(f"the cell at ({x}, {y}) is outside the grid")
            if not 0 <= state < self.states:
                raise Error(f"the state {state} is out of range for {self.rule_name}")
            self._edits[x, y] = state
        if len(self._edits) > MAX_WAITING_CELLS:
            self._apply_edits()

    def selected(self) -> Rect:
        if self.selection is None:
            raise Error("there is no selection")
        return self.selection

    def duplicate(self) -> Universe:
        twin = copy.copy(self)
        twin.board = self.board
        twin.colors = dict(self.colors)
        twin.serial = next_serial()
        return twin


@dataclass
class View:
    """The cell in the middle, and the magnification: a cell is `2 ** mag` pixels wide."""

    x: int = 0
    y: int = 0
    mag: int = 4
    moves: int = 0
    """How often the script has moved it."""


@dataclass(eq=False)
class Layer:
    universe: Universe
    name: str = "untitled"
    view: View = field(default_factory=View)
    serial: int = field(default_factory=next_serial)


class World:
    def __init__(self) -> None:
        self.restart(Front())

    def restart(self, front: Front) -> None:
        self.front = front
        self.layers = [Layer(Universe(_native.Board(_native.Rule("B3/S23"))))]
        self.choose(self.layers[0])
        self.view_size = (800, 600)
        self.max_layers = 10
        self.autoupdate = False
        self.cursor = "Draw"
        self.options: dict[str, int] = {}
        self.colors: dict[str, tuple[int, int, int]] = {}
        self.folders: dict[str, Path] = {}

    def choose(self, layer: Layer) -> None:
        self.layer = layer
        self.universe = layer.universe

    def view(self) -> View:
        self.front.look()
        return self.layer.view

    def changed(self) -> None:
        if self.autoupdate:
            self.front.update()


def grid_of(rule: _native.Rule) -> Rect:
    width, height = (side or 2 * _FAR for side in rule.grid_size())
    return Rect(-(width // 2), -(height // 2), width, height)


def rect_from(numbers: Sequence[int]) -> Rect:
    if len(numbers) != 4:
        raise Error("a rectangle is a list of 4 integers, or an empty one")
    rect = Rect(*map(int, numbers))
    if rect.width <= 0 or rect.height <= 0:
        raise Error("a rectangle's width and height must be greater than 0")
    return rect


def encloses(outer: Rect, inner: Rect) -> bool:
    fits_across = outer.x <= inner.x and inner.x + inner.width <= outer.x + outer.width
    fits_down = outer.y <= inner.y and inner.y + inner.height <= outer.y + outer.height
    return fits_across and fits_down


world = World()
