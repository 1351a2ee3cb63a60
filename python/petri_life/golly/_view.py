"""The view of the current layer. With no window it is only remembered."""

from collections.abc import Sequence

from .._values import Rect
from ._cells import number_from, number_text
from ._world import View, encloses, rect_from, world

__all__ = [
    "autoupdate",
    "fit",
    "fitsel",
    "getmag",
    "getpos",
    "getview",
    "setmag",
    "setpos",
    "setview",
    "update",
    "visrect",
]

MIN_MAG = -120
MAX_MAG = 5


def move_view(x: int, y: int, mag: int) -> None:
    mag = min(max(mag, MIN_MAG), MAX_MAG)
    world.layer.view = View(x, y, mag, world.layer.view.moves + 1)
    world.changed()


def getpos(separator: str = "") -> tuple[str, str]:
    """The cell in the middle of the view, with `separator` between thousands."""
    view = world.view()
    return number_text(view.x, separator), number_text(view.y, separator)


def setpos(x: str, y: str) -> None:
    """Brings a cell to the middle of the view."""
    move_view(number_from(x), number_from(y), world.view().mag)


def getmag() -> int:
    """The magnification: a cell is `2 ** mag` pixels wide."""
    return world.view().mag


def setmag(mag: int) -> None:
    """Sets the magnification, up to 5."""
    view = world.view()
    move_view(view.x, view.y, int(mag))


def fit() -> None:
    """Shows the whole pattern."""
    _fit(Rect(*(world.universe.board.bounds() or (0, 0, 1, 1))))


def fitsel() -> None:
    """Shows the whole selection."""
    _fit(world.universe.selected())


def _fit(rect: Rect) -> None:
    world.front.look()
    view = View(rect.x + rect.width // 2, rect.y + rect.height // 2, MAX_MAG)
    while view.mag > MIN_MAG and not encloses(_cells_in(view), rect):
        view.mag -= 1
    move_view(view.x, view.y, view.mag)


def visrect(rect: Sequence[int]) -> bool:
    """Whether all of a rectangle is in view."""
    return encloses(_cells_in(world.view()), rect_from(rect))


def _cells_in(view: View) -> Rect:
    width, height = (int(pixels * 2.0**-view.mag) for pixels in world.view_size)
    return Rect(view.x - width // 2, view.y - height // 2, width, height)


def getview(index: int = -1) -> tuple[int, int]:
    """The width and height of the view, in pixels."""
    world.front.look()
    return world.view_size


def setview(width: int, height: int) -> None:
    """Does nothing: the window's size is the user's."""


def update() -> None:
    """Shows the layers as they are now."""
    world.front.update()


def autoupdate(is_on: bool) -> None:
    """Whether every change is followed by `update`."""
    world.autoupdate = bool(is_on)
