"""Messages, questions, keys and clicks."""

import sys
from typing import NoReturn

from .._native import Error
from ._front import Cancelled, ScriptEnd
from ._world import world

__all__ = [
    "check",
    "doevent",
    "dokey",
    "error",
    "exit",
    "getevent",
    "getkey",
    "getstring",
    "geturl",
    "getxy",
    "help",
    "note",
    "os",
    "overlay",
    "query",
    "show",
    "sound",
    "warn",
]


def show(message: str) -> None:
    """Shows a line of progress or advice."""
    world.front.show(str(message), False)


def error(message: str) -> None:
    """Shows a line as an error. The script goes on."""
    world.front.show(str(message), True)


def note(message: str, show_cancel: bool = True) -> None:
    """Shows a message, and in the window waits for it to be read. Cancel ends the script."""
    choices = ["OK", "Cancel"] if show_cancel else ["OK"]
    if world.front.ask_choice("", str(message), choices) != "OK" and show_cancel:
        raise Cancelled


def warn(message: str, show_cancel: bool = True) -> None:
    """The same as `note`."""
    note(message, show_cancel)


def help(path: str = "") -> None:
    """Says where a page of help is."""
    show(f"The script has a page for you to read: {path}")


def query(
    question: str, message: str, yes: str = "Yes", no: str = "No", cancel: str = "Cancel"
) -> str:
    """Offers two or three buttons, and gives the label of the one that was chosen."""
    choices = [yes, no, cancel] if cancel else [yes, no]
    return world.front.ask_choice(question, message, choices) or choices[-1]


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    """Asks for a line of text. Cancel ends the script."""
    answer = world.front.ask_text(title, prompt, initial)
    if answer is None:
        raise Cancelled
    return answer


def getevent(is_wanted: bool = True) -> str:
    """The next key or click, such as "key a shift" or "click 3 -5 left none", or else "".

    From the first call on, these go to the script and not to the window, until `getevent(False)`.
    """
    return world.front.next_event(bool(is_wanted))


def doevent(event: str) -> None:
    """Lets the window handle an event as usual, unless that would change a board."""
    if event:
        world.front.pass_on(event)


def getkey() -> str:
    """An older form of `getevent`, which gives only the character of a key."""
    kind, _, rest = getevent().partition(" ")
    name, _, modifiers = rest.partition(" ")
    name = {"space": " ", "return": "\r", "tab": "\t", "delete": "\b"}.get(name, name)
    if kind != "key" or len(name) != 1:
        return ""
    return name.upper() if modifiers == "shift" else name


def dokey(character: str) -> None:
    """An older form of `doevent`, for the character of a key."""
    if character.strip():
        doevent(f"key {character.lower()} {'shift' if character.isupper() else 'none'}")


def getxy() -> str:
    """The cell under the pointer, as "x y", or "" if there is none."""
    cell = world.front.pointer()
    return "" if cell is None else f"{cell[0]} {cell[1]}"


def check(is_on: bool) -> None:
    """Does nothing: the window never waits for a script to look at its events."""


def exit(message: str = "") -> NoReturn:
    """Ends the script, with a last message if there is one."""
    if message:
        error(message)
    raise ScriptEnd


def os() -> str:
    """One of "Windows", "Mac" and "Linux"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


def overlay(*arguments: object) -> NoReturn:
    """Raises an error: Petri has no overlay."""
    raise Error("this script draws on Golly's overlay, which Petri does not have")


def sound(*arguments: object) -> NoReturn:
    """Raises an error: Petri has no sound."""
    raise Error("this script calls `sound`, and Petri has no sound")


def geturl(*arguments: object) -> NoReturn:
    """Raises an error: Petri does not use the network."""
    raise Error("this script calls `geturl`, which Petri does not have; `urllib` can download")
