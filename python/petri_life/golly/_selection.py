"""The selection, and what is done to the cells in it."""

import random
from collections.abc import Sequence

from .. import _native
from .._native import Error
from .._values import Rect
from ._world import encloses, rect_from, world

__all__ = ["advance", "clear", "flip", "getselrect", "randfill", "rotate", "select", "shrink"]


def select(rect: Sequence[int]) -> None:
    """Selects [x, y, width, height], or with [] nothing."""
    world.universe.selection = _on_grid(rect_from(rect)) if len(rect) > 0 else None
    world.changed()


def getselrect() -> list[int]:
    """The selection's [x, y, width, height], or []."""
    return list(world.universe.selection or ())


def shrink(remove_if_empty: bool = False) -> None:
    """Fits the selection to the cells in it."""
    universe = world.universe
    bounds = universe.board.cropped(universe.selected()).bounds()
    if bounds is not None or remove_if_empty:
        select(bounds or ())


def clear(where: int) -> None:
    """Clears the inside of the selection (0) or the outside (1)."""
    _, world.universe.board = _parted(where)
    world.changed()


def randfill(percentage: int) -> None:
    """Fills the selection at random, with so many live cells in a hundred."""
    if not 1 <= percentage <= 100:
        raise Error("the percentage must be from 1 to 100")
    universe = world.universe
    rect = universe.selected()
    size = (rect.width, rect.height)
    soup = _native.Board.soup(size, percentage / 100, random.getrandbits(64), "C1", universe.rule)
    soup = soup.moved(rect.x + rect.width // 2, rect.y + rect.height // 2)
    universe.board = universe.board.cleared(rect).union(soup)
    if universe.states > 2:
        numbers = iter(soup.cell_list(False))
        places = zip(numbers, numbers, strict=True)
        universe.set_cells((x, y, random.randrange(1, universe.states)) for x, y in places)
    world.changed()


def flip(direction: int) -> None:
    """Flips the selection: left for right (0), or top for bottom (1)."""
    _turn("flip_y" if direction else "flip_x", world.universe.selected())


def rotate(direction: int) -> None:
    """Turns the selection by a quarter about its middle: clockwise (0) or anticlockwise (1)."""
    old = world.universe.selected()
    to_middle_x = (old.width - 1) // 2
    to_middle_y = (old.height - 1) // 2
    shift = to_middle_x - to_middle_y
    new = Rect(old.x + shift, old.y - shift, old.height, old.width)
    if not encloses(world.universe.grid, new):
        raise Error("the turned selection would be outside the grid")
    _turn("anticlockwise" if direction else "clockwise", new)


def advance(where: int, generations: int) -> None:
    """Advances the inside of the selection (0) or the outside (1). The generation stays."""
    universe = world.universe
    part, rest = _parted(where)
    keep = _native.Board.cleared if where else _native.Board.cropped
    for _ in range(int(generations)):
        part = keep(_native.advance(part, 1), universe.selected())
    universe.board = rest.union(part)
    world.changed()


def _parted(where: int) -> tuple[_native.Board, _native.Board]:
    """The inside of the selection (0) or the outside (1), and then the rest."""
    board, rect = world.universe.board, world.universe.selected()
    inside, outside = board.cropped(rect), board.cleared(rect)
    return (outside, inside) if where else (inside, outside)


def _turn(turn: str, new: Rect) -> None:
    """Turns the selected cells so that they fill `new`, which becomes the selection."""
    universe = world.universe
    old = universe.selected()
    inside, outside = _parted(0)
    # The cells are turned on the plane, since on their way they may leave the grid.
    cells = inside.with_rule(universe.rule.on_plane()).moved(-old.x, -old.y).turned(turn, False)
    from_right = new.width - 1 if turn in ("flip_x", "clockwise") else 0
    from_bottom = new.height - 1 if turn in ("flip_y", "anticlockwise") else 0
    cells = cells.moved(new.x + from_right, new.y + from_bottom).with_rule(universe.rule)
    universe.board = outside.cleared(new).union(cells)
    universe.selection = new
    world.changed()


def _on_grid(rect: Rect) -> Rect:
    if not encloses(world.universe.grid, rect):
        raise Error("the rectangle is outside the grid")
    return rect
