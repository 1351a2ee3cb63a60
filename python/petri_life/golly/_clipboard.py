"""The clipboard, which holds a selection as RLE with its empty borders."""

import re
import textwrap
from itertools import groupby

from .. import _native
from .._native import Error
from .._values import Rect
from ._cells import put
from ._lists import board_list, cells_of, list_of, mapped, tag_of
from ._selection import clear
from ._world import Cell, world

__all__ = ["copy", "cut", "getclip", "getclipstr", "paste", "setclipstr"]

_SIZE = re.compile(r"^\s*x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)", re.MULTILINE)
_PLACE = re.compile(r"^#CXRLE.*\n", re.MULTILINE)


def getclipstr() -> str:
    """The clipboard's text."""
    return world.front.clipboard()


def setclipstr(text: str) -> None:
    """Puts text on the clipboard."""
    world.front.set_clipboard(text)


def copy() -> None:
    """Copies the selection."""
    universe = world.universe
    rect = universe.selected()
    cells = cells_of(board_list(universe.board.cropped(rect)))
    runs = _runs(mapped(cells, -rect.x, -rect.y, 1, 0, 0, 1), universe.states)
    lines = [line.replace(" ", "") for line in textwrap.wrap(" ".join([*runs, "!"]), 100)]
    header = f"x = {rect.width}, y = {rect.height}, rule = {universe.rule_name}"
    setclipstr("\n".join([header, *lines, ""]))


def cut() -> None:
    """Copies the selection, and clears it."""
    copy()
    clear(0)


def getclip() -> list[int]:
    """The width and height of the clipboard's pattern, and then its cell list."""
    width, height, cells, with_states = _clipboard_pattern()
    return [width, height, *list_of(cells, with_states)]


def paste(x: int, y: int, mode: str) -> None:
    """Pastes with the top left at (x, y). The mode is "or", "copy", "xor" or "and"."""
    mode = mode.lower()
    if mode not in ("or", "copy", "xor", "and"):
        raise Error(f'the mode is "or", "copy", "xor" or "and", and not "{mode}"')
    universe = world.universe
    width, height, unplaced, _ = _clipboard_pattern()
    rect = Rect(int(x), int(y), width, height)
    left, top, columns, rows = universe.grid
    cells = [
        (x, y, min(state, universe.states - 1))
        for x, y, state in mapped(unplaced, rect.x, rect.y, 1, 0, 0, 1)
        if left <= x < left + columns and top <= y < top + rows
    ]
    if mode == "and":
        cells = [(x, y, state) for x, y, state in cells if universe.state(x, y) == state]
    if mode in ("copy", "and"):
        universe.board = universe.board.cleared(rect)
    put(cells, "xor" if mode == "xor" else "or", True)
    world.changed()


def _clipboard_pattern() -> tuple[int, int, list[Cell], bool]:
    """Its width and height, its cells from its corner, and whether its rule has several states."""
    text = _PLACE.sub("", getclipstr())
    if not text.strip():
        raise Error("the clipboard is empty")
    size = _SIZE.search(text)
    names_rule = size is None or "rule" in text
    board, _ = _native.parse(text.encode(), None if names_rule else world.universe.rule.on_plane())
    left, top, width, height = board.bounds() or (0, 0, 0, 0)
    if size is not None:
        # On a bounded grid, an RLE's rectangle is centred.
        is_centred = any(board.rule().grid_size())
        corner_x, corner_y = (-(int(side) // 2) if is_centred else 0 for side in size.groups())
        width = max(int(size[1]), left + width - corner_x)
        height = max(int(size[2]), top + height - corner_y)
        left, top = corner_x, corner_y
    cells = mapped(cells_of(board_list(board)), -left, -top, 1, 0, 0, 1)
    return width, height, cells, board.rule().states() > 2


def _runs(cells: list[Cell], states: int) -> list[str]:
    """The runs of an RLE body, from (0, 0), for cells in reading order."""
    spans = []
    x = y = 0
    for column, row, state in cells:
        if row > y:
            spans.append(("$", row - y))
            x, y = 0, row
        if column > x:
            spans.append((tag_of(0, states), column - x))
        spans.append((tag_of(state, states), 1))
        x = column + 1
    runs = []
    for tag, alike in groupby(spans, key=lambda span: span[0]):
        count = sum(length for _, length in alike)
        runs.append(f"{count}{tag}" if count > 1 else tag)
    return runs
