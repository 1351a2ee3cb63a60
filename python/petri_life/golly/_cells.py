"""Reading and setting the current layer's cells."""

from collections.abc import Sequence

from .._native import Error
from ._lists import board_list, cells_of, is_multistate, mapped
from ._world import Cell, rect_from, world

__all__ = ["empty", "getcell", "getcells", "getpop", "getrect", "hash", "putcells", "setcell"]


def getcell(x: int, y: int) -> int:
    """The state of a cell."""
    return world.universe.state(int(x), int(y))


def setcell(x: int, y: int, state: int) -> None:
    """Sets the state of a cell."""
    world.universe.set_cells(((int(x), int(y), int(state)),))
    world.changed()


def getcells(rect: Sequence[int]) -> list[int]:
    """The cell list of a rectangle, row by row."""
    if len(rect) == 0:
        return []
    return board_list(world.universe.board.cropped(rect_from(rect)))


def getrect() -> list[int]:
    """The pattern's [x, y, width, height], or [] if there are no cells."""
    return list(world.universe.board.bounds() or ())


def putcells(
    cell_list: Sequence[int],
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Adds cells, moved as by `transform`. The mode is "or", "copy", "xor", "and" or "not"."""
    cells = mapped(cells_of(cell_list), x0, y0, axx, axy, ayx, ayy)
    put(cells, mode.lower(), is_multistate(cell_list))
    world.changed()


def put(cells: list[Cell], mode: str, has_states: bool) -> None:
    universe = world.universe
    old = universe.state
    if mode == "or":
        universe.set_cells(cell for cell in cells if cell[2] != 0)
    elif mode == "copy":
        universe.set_cells(cells)
    elif mode == "and":
        universe.set_cells((x, y, 0) for x, y, state in cells if old(x, y) != state)
    elif mode == "not":
        highest = universe.states - 1 if has_states else 1
        universe.set_cells((x, y, highest - state) for x, y, state in cells)
    elif mode == "xor":
        # Of two states whose exclusive or the rule lacks, the old one stays.
        changes = ((x, y, old(x, y) ^ state) for x, y, state in cells)
        universe.set_cells(cell for cell in changes if cell[2] < universe.states)
    else:
        raise Error(f'the mode is "or", "copy", "xor", "and" or "not", and not "{mode}"')


def hash(rect: Sequence[int]) -> int:
    """Golly's own hash of the cells in a rectangle. It is the same wherever they lie."""
    area = rect_from(rect)
    board = world.universe.board.cropped(area).moved(-area.x, -area.y)
    with_states = world.universe.states > 2
    numbers = board.cell_list(with_states)
    # It takes each cell's y before its x.
    stride = 3 if with_states else 2
    numbers[0::stride], numbers[1::stride] = numbers[1::stride], numbers[0::stride]
    result = 31415962
    for number in numbers:
        result = (result * 1000003 ^ number) & 0xFFFF_FFFF
    return result - (1 << 32) if result >= 1 << 31 else result


def getpop(separator: str = "") -> str:
    """The population, with `separator` between thousands."""
    return number_text(world.universe.board.population(), separator)


def empty() -> bool:
    """Whether there are no cells."""
    return world.universe.board.bounds() is None


def number_text(number: int, separator: str) -> str:
    return f"{number:,}".replace(",", separator[:1].strip("\0"))


def number_from(text: str) -> int:
    """A number in which any punctuation may stand between the digits."""
    if any(sign.isalpha() for sign in text):
        raise Error(f'"{text}" is not a number')
    digits = "".join(sign for sign in text if sign.isdecimal())
    return int(digits or 0) * (-1 if text.lstrip().startswith("-") else 1)
