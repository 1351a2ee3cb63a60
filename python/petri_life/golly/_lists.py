"""Cell lists. One of even length is x, y pairs, and one of odd length x, y, state triples."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from .. import _native
from .._native import Error
from ._world import Cell, world

__all__ = ["evolve", "join", "parse", "transform"]

MAX_PARSED_CELLS = 20_000_000

_RUN = re.compile(r"(\d*)\s*([p-y]?[A-X]|[^\d\s])")


def is_multistate(cell_list: Sequence[int]) -> bool:
    return len(cell_list) % 2 == 1


def cells_of(cell_list: Sequence[int]) -> Iterator[Cell]:
    numbers = map(int, cell_list)
    states = numbers if is_multistate(cell_list) else repeat(1)
    return zip(numbers, numbers, states, strict=False)


def list_of(cells: Iterable[Cell], with_states: bool) -> list[int]:
    numbers = list(chain.from_iterable(cells))
    if not with_states:
        del numbers[2::3]
        return numbers
    return _padded(numbers)


def board_list(board: _native.Board) -> list[int]:
    if board.rule().states() == 2:
        return board.cell_list(False)
    return _padded(board.cell_list(True))


def _padded(triples: list[int]) -> list[int]:
    if triples and not is_multistate(triples):
        triples.append(0)
    return triples


def mapped(
    cells: Iterable[Cell], x0: int, y0: int, axx: int, axy: int, ayx: int, ayy: int
) -> list[Cell]:
    x0, y0, axx, axy, ayx, ayy = map(int, (x0, y0, axx, axy, ayx, ayy))
    return [(x0 + x * axx + y * axy, y0 + x * ayx + y * ayy, state) for x, y, state in cells]


def transform(
    cell_list: Sequence[int],
    x0: int,
    y0: int,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
) -> list[int]:
    """The list with each cell moved to (x0 + x*axx + y*axy, y0 + x*ayx + y*ayy)."""
    cells = mapped(cells_of(cell_list), x0, y0, axx, axy, ayx, ayy)
    return list_of(cells, is_multistate(cell_list))


def join(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The cells of both lists. It has states if either has."""
    cells = chain(cells_of(first), cells_of(second))
    return list_of(cells, is_multistate(first) or is_multistate(second))


def evolve(cell_list: Sequence[int], generations: int) -> list[int]:
    """What the cells become under the present rule."""
    board = _native.Board(world.universe.rule).with_cells(cells_of(cell_list))
    return board_list(_native.advance(board, int(generations)))


def parse(
    text: str,
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
) -> list[int]:
    """The cells of an RLE body, or of a picture in `.` and `*`, moved as by `transform`."""
    # Petri's own reader would refuse what scripts rely on, such as states that the rule lacks.
    if "*" in text:
        cells, with_states = _picture_cells(text), False
    else:
        cells, with_states = _rle_cells(text), re.search("[.p-yA-X]", text) is not None
    return list_of(mapped(cells, x0, y0, axx, axy, ayx, ayy), with_states)


def _picture_cells(text: str) -> list[Cell]:
    rows = filter(None, (re.sub(r"[^.*]", "", line) for line in text.split("\n")))
    return [(x, y, 1) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "*"]


def _rle_cells(text: str) -> list[Cell]:
    cells: list[Cell] = []
    x = y = 0
    for digits, tag in _RUN.findall(text.partition("!")[0]):
        count = int(digits or 1)
        if tag == "$":
            x, y = 0, y + count
        elif tag in ("b", "."):
            x += count
        elif state := _state_of(tag):
            if len(cells) + count > MAX_PARSED_CELLS:
                raise Error(f"a cell list has at most {MAX_PARSED_CELLS:,} cells")
            cells.extend((column, y, state) for column in range(x, x + count))
            x += count
    return cells


def _state_of(tag: str) -> int:
    """A to X are 1 to 24, and each prefix from p on adds 24. A sign that means nothing gives 0."""
    if "A" <= tag[-1] <= "X":
        prefix = ord(tag[0]) - ord("o") if len(tag) == 2 else 0
        return 24 * prefix + ord(tag[-1]) - ord("A") + 1
    return int("o" <= tag <= "y")


def tag_of(state: int, states: int) -> str:
    if states == 2:
        return "bo"[state]
    if state == 0:
        return "."
    prefix, letter = divmod(state - 1, 24)
    return (chr(ord("o") + prefix) if prefix else "") + chr(ord("A") + letter)
