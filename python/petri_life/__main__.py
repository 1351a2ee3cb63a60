"""`python -m petri_life SCRIPT`: runs a Python 3 script that was written for Golly."""

import argparse
import sys
import traceback
from pathlib import Path

from . import _board, _native
from ._native import Error
from .golly._files import run_script, show_pattern
from .golly._front import Cancelled, Front, Outcome, ScriptEnd
from .golly._window import Window
from .golly._world import world

STATUS = {"done": 0, "failed": 1, "stopped": 130}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m petri_life",
        description="Run a Python 3 script that was written for Golly.",
    )
    parser.add_argument("script", type=Path, metavar="SCRIPT")
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="the pattern to start with: a file, an apgcode or a built-in pattern's name",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="save the current layer at the end, as .rle, .mc, .cells or .lif; or - to print RLE",
    )
    parser.add_argument(
        "--select-all", action="store_true", help="start with the whole pattern selected"
    )
    parser.add_argument(
        "--clipboard", type=Path, metavar="FILE", help="use this file as the clipboard"
    )
    # How Petri's window starts a script. The two then talk through standard input and output.
    parser.add_argument("--window", action="store_true", help=argparse.SUPPRESS)
    return parser.parse_intermixed_args()


def load_source(source: str) -> None:
    path = Path(source)
    if path.exists() or path.suffix:
        board = _board.open(path)
        show_pattern(board._cells, board._notes, path.name, str(path.absolute()))
    else:
        is_apgcode = source.startswith(("xs", "xp", "xq")) and "_" in source
        board = _board.Board(source) if is_apgcode else _board.pattern(source)
        show_pattern(board._cells, board._notes, source)


def check_output(output: Path) -> None:
    """Refuses a place that cannot be written, before the script's work is done in vain."""
    extension = Path(output.name.lower().removesuffix(".gz")).suffix
    if str(output) != "-" and extension not in (".rle", ".mc", ".cells", ".lif"):
        raise Error(
            f"{output}: the name must end in .rle, .mc, .cells or .lif, with or without .gz"
        )
    if not output.parent.is_dir():
        raise Error(f"{output}: there is no folder {output.parent}")


def run(script: Path) -> Outcome:
    """Runs the script, and prints any failure."""
    try:
        run_script(script)
    except ScriptEnd:
        pass
    except (Cancelled, KeyboardInterrupt):
        return "stopped"
    except SystemExit as ending:
        if ending.code not in (None, 0):
            print(f"The script called sys.exit({ending.code!r}).", file=sys.stderr)
            return "failed"
    except Exception as error:  # noqa: BLE001 (a script may fail in any way)
        print_failure(error, script)
        return "failed"
    return "done"


def print_failure(error: Exception, script: Path) -> None:
    """Prints the traceback from the script's first line to its call of Petri."""
    report = traceback.TracebackException.from_exception(error)
    package = str(Path(__file__).parent)
    is_refusal = isinstance(error, Error)
    frames = list(report.stack)
    while frames and frames[0].filename != str(script):
        del frames[0]
    while is_refusal and frames and frames[-1].filename.startswith(package):
        del frames[-1]
    report.stack = traceback.StackSummary.from_list(frames)
    print("".join(report.format()), end="", file=sys.stderr)
    if isinstance(error, SyntaxError) or getattr(error, "name", "") in ("xrange", "unicode"):
        print("If the script is in Python 2, it must be converted to Python 3.", file=sys.stderr)


def main() -> int:
    arguments = read_arguments()
    script = arguments.script.absolute()
    sys.argv = [str(script)]
    if arguments.window:
        Window().host(lambda: run(script))
        return 0

    output = arguments.output
    if output is not None:
        check_output(output)
    world.restart(Front(arguments.clipboard and arguments.clipboard.absolute()))
    if arguments.source is not None:
        load_source(arguments.source)
    if arguments.select_all:
        world.universe.selection = _board.wrap(world.universe.board).bounds
    status = STATUS[run(script)]
    if status == 0 and str(output) == "-":
        print(_native.to_text(world.universe.board, world.universe.notes, False), end="")
    elif status == 0 and output is not None:
        _native.save(world.universe.board, world.universe.notes, output)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Error as refusal:
        sys.exit(f"error: {refusal}")
