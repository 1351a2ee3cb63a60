"""Golly's options, cursors and colours. A script can set them and read them back."""

from collections.abc import Sequence

from .._native import Error
from ._world import ALGORITHMS, world

__all__ = [
    "getcolor",
    "getcolors",
    "getcursor",
    "getoption",
    "setcolor",
    "setcolors",
    "setcursor",
    "setoption",
]

Color = tuple[int, int, int]

_ON = """restoreview savexrle showboldlines showcellborders showeditbar showgrid showlayerbar
    showpopulation showprogress showscrollbars showstatusbar showtoolbar switchlayers synccursors"""
_OFF = """autofit fullscreen hashing hyperspeed showallstates showbuttons showexact showfiles
    showhashinfo showicons showoverlay showpatterns showscripts showtimeline smartscale stacklayers
    swapcolors syncviews tilelayers"""
OPTIONS = {
    **dict.fromkeys(_ON.split(), 1),
    **dict.fromkeys(_OFF.split(), 0),
    "boldspacing": 10,
    "drawingstate": 1,
    "maxdelay": 2000,
    "mindelay": 250,
    "opacity": 80,
}
CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
GREY: Color = (128, 128, 128)


def getoption(name: str) -> int:
    """The value of one of Golly's options."""
    if name not in OPTIONS:
        raise Error(f'there is no option "{name}"')
    return world.options.get(name, OPTIONS[name])


def setoption(name: str, value: int) -> int:
    """Sets an option, and gives its old value."""
    old = getoption(name)
    world.options[name] = int(value)
    return old


def getcursor() -> str:
    """The name of the cursor."""
    return world.cursor


def setcursor(name: str) -> str:
    """Sets the cursor, and gives the old one."""
    if name.title() not in CURSORS:
        raise Error(f'there is no cursor "{name}"; there are {", ".join(CURSORS)}')
    old, world.cursor = world.cursor, name.title()
    return old


def getcolor(name: str) -> Color:
    """The colour "border", "paste" or "select", or that of an algorithm."""
    # Golly still takes these older names.
    if name == "deadcells" or name.startswith("livecells"):
        _, red, green, blue = getcolors(0 if name == "deadcells" else 1)
        return red, green, blue
    if name not in ("border", "paste", "select", "hashing", "nothashing", *ALGORITHMS):
        raise Error(f'there is no colour "{name}"')
    return world.colors.get(name, GREY)


def setcolor(name: str, red: int, green: int, blue: int) -> Color:
    """Sets such a colour, and gives the old one."""
    old = getcolor(name)
    world.colors[name] = (red, green, blue)
    return old


def getcolors(state: int = -1) -> list[int]:
    """[state, red, green, blue], for one state or else for each."""
    universe = world.universe
    numbers = []
    for each in range(universe.states) if state == -1 else [_checked(state)]:
        usual = (255, 255, 255) if each > 0 else (48, 48, 48)
        numbers += [each, *universe.colors.get(each, usual)]
    return numbers


def setcolors(numbers: Sequence[int]) -> None:
    """Takes state, red, green, blue in fours, where -1 is every live state; or a gradient's ends."""
    colors = world.universe.colors
    live_states = range(1, world.universe.states)
    if len(numbers) == 0:
        colors.clear()
    elif len(numbers) == 6:
        for state in live_states:
            share = (state - 1) / max(1, len(live_states) - 1)
            ends = zip(numbers[:3], numbers[3:], strict=True)
            red, green, blue = (round(first + (last - first) * share) for first, last in ends)
            colors[state] = (red, green, blue)
    elif len(numbers) % 4 == 0:
        for start in range(0, len(numbers), 4):
            state, red, green, blue = numbers[start : start + 4]
            for each in live_states if state == -1 else [_checked(state)]:
                colors[each] = (red, green, blue)
    else:
        raise Error("a list of colours has 6 numbers, or a multiple of 4")


def _checked(state: int) -> int:
    if not 0 <= state < world.universe.states:
        raise Error(f"the state {state} is out of range for {world.universe.rule_name}")
    return state
