"""Pattern files, folders, and running a script."""

import atexit
import gzip
import os
import runpy
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .. import _native
from .._native import Error
from .._values import FilePath, Notes
from ._lists import board_list, cells_of
from ._running import choose_algorithm
from ._view import fit, move_view
from ._world import world

__all__ = [
    "appdir",
    "datadir",
    "getdir",
    "getinfo",
    "getpath",
    "load",
    "new",
    "open",
    "opendialog",
    "save",
    "savedialog",
    "setdir",
    "store",
]

GLIFE_ADVICE = (
    "This script needs `glife`, which is part of Golly (https://golly.sourceforge.io). "
    "Install Golly, or put its folder Scripts/Python on PYTHONPATH."
)


def new(title: str) -> None:
    """Empties the current layer, and names it unless the title is empty. The rule stays."""
    universe = world.universe
    universe.load(_native.Board(universe.rule), Notes())
    world.layer.name = title or world.layer.name
    move_view(0, 0, 4)


def open(filename: FilePath, remember: bool = False) -> None:
    """Loads a pattern into the current layer, or runs a Python script."""
    path = Path(filename).absolute()
    if path.suffix in (".py", ".lua"):
        run_script(path)
    elif path.suffix in (".htm", ".html"):
        world.front.show(f"The script has a page for you to read: {path}", False)
    else:
        board, notes = _native.open(path)
        show_pattern(board, Notes(*notes), path.name, str(path))


def show_pattern(board: _native.Board, notes: Notes, name: str, path: str = "") -> None:
    world.universe.load(board, notes, path)
    world.layer.name = name
    choose_algorithm()
    fit()


def save(filename: FilePath, format: str, remember: bool = False) -> None:
    """Saves the current pattern as "rle", "rle.gz", "mc" or "mc.gz"."""
    format = format.lower()
    if format not in ("rle", "rle.gz", "mc", "mc.gz"):
        raise Error(f'the format is "rle", "rle.gz", "mc" or "mc.gz", and not "{format}"')
    universe = world.universe
    data = _native.to_text(universe.board, universe.notes, format.startswith("mc")).encode()
    _native.write_file(filename, gzip.compress(data) if format.endswith(".gz") else data)
    universe.path = str(Path(filename).absolute())


def load(filename: FilePath) -> list[int]:
    """The cell list of a pattern file, with its top left at (0, 0)."""
    board, _ = _native.open(filename)
    left, top, _, _ = board.bounds() or (0, 0, 0, 0)
    return board_list(board.with_rule(board.rule().on_plane()).moved(-left, -top))


def store(cell_list: Sequence[int], filename: FilePath, description: str = "") -> None:
    """Saves a cell list as RLE, under the present rule."""
    board = _native.Board(world.universe.rule).with_cells(cells_of(cell_list))
    notes = Notes(comments=description.splitlines())
    _native.write_file(filename, _native.to_text(board, notes, False).encode())


def getpath() -> str:
    """The current pattern's file, or "" if it has none."""
    return world.universe.path


def getinfo() -> str:
    """The current pattern's name, author and comments, as the lines of an RLE file."""
    name, author, comments = world.universe.notes
    lines = [("N", name), ("O", author), *(("C", comment) for comment in comments)]
    return "".join(f"#{letter} {text}\n" for letter, text in lines if text is not None)


def getdir(name: str) -> str:
    """The folder "app", "data", "temp", "rules", "files" or "download", with a final separator."""
    # Golly still takes these older names.
    name = "files" if name in ("patterns", "scripts") else name
    if name not in world.folders:
        folder = _usual_folder(name)
        folder.mkdir(parents=True, exist_ok=True)
        world.folders[name] = folder
    return os.path.join(world.folders[name], "")


def _usual_folder(name: str) -> Path:
    if name == "temp":
        folder = tempfile.mkdtemp(prefix="petri-script-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)
    if name not in ("app", "data", "rules", "files", "download"):
        raise Error(f'there is no folder called "{name}"')
    if name in ("app", "files") and (patterns := _native.golly_folder("Patterns")):
        return patterns.parent
    rules = _native.rules_folder()
    if rules is None:
        raise Error("this user has no folder for data")
    return rules if name == "rules" else rules.with_name("script-data")


def setdir(name: str, path: FilePath) -> None:
    """Changes the folder "rules", "files" or "download", until the script ends."""
    if name not in ("rules", "files", "download"):
        raise Error(
            f'only the folders "rules", "files" and "download" can be set, and not "{name}"'
        )
    if not Path(path).is_dir():
        raise Error(f"there is no folder {path}")
    world.folders[name] = Path(path).absolute()


def appdir() -> str:
    """An older name for `getdir("app")`."""
    return getdir("app")


def datadir() -> str:
    """An older name for `getdir("data")`."""
    return getdir("data")


def opendialog(
    title: str = "Choose a file",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    """Asks for a file, or for a folder if `filetypes` is "dir". Cancelling gives ""."""
    suggestion = Path(initialdir, initialfname).absolute()
    if filetypes == "dir":
        folder = world.front.ask_path(title, "folder", suggestion)
        return os.path.join(folder, "") if folder else ""
    return world.front.ask_path(title, "open", suggestion) or ""


def savedialog(
    title: str = "Choose where to save",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    """Asks where to save a file. Cancelling gives ""."""
    return world.front.ask_path(title, "save", Path(initialdir, initialfname).absolute()) or ""


def run_script(path: Path) -> None:
    """Runs a script as Golly does: in its own folder, with `golly` and `glife` to import."""
    if not path.is_file():
        raise Error(f"{path}: there is no such file")
    if path.suffix == ".lua":
        raise Error(f"{path.name} is in Lua, and Petri runs only Python scripts")
    sys.modules["golly"] = sys.modules[__name__.rpartition(".")[0]]
    scripts = _native.golly_folder("Scripts/Python")
    if scripts is not None and str(scripts) not in sys.path:
        sys.path.append(str(scripts))
    outer_folder = Path.cwd()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    try:
        runpy.run_path(str(path), run_name="__main__")
    except ModuleNotFoundError as error:
        if error.name == "glife":
            raise Error(GLIFE_ADVICE) from None
        raise
    finally:
        os.chdir(outer_folder)
        with suppress(ValueError):
            sys.path.remove(str(path.parent))
