"""`Board`, and the functions that make one."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from . import _building, _native, _reports
from ._native import Error
from ._picture import Picture, Theme
from ._solver import Solver
from ._values import FilePath, Notes, Rect, RuleName, rule_from

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

LIFE = "B3/S23"
PICTURE_SIZE = (480, 360)
NO_NOTES = Notes()
_CELLS_ALONE = re.compile(rb"([\d\sbo$]*!\s*)?")


class Board:
    """Cells, the rule that they live under, and their generation.

    A board never changes: each method gives a new one. Boards are equal if their cells, place and
    rule are, whatever their generations. `a | b`, `a & b`, `a - b` and `a ^ b` combine two boards
    of one rule.

    >>> glider = Board("bo$2bo$3o!")
    >>> glider.advance(4) == glider.move(1, 1)
    True
    """

    __slots__ = ("_cells", "_notes")
    _cells: _native.Board
    _notes: Notes

    def __init__(self, text: str | bytes = "", rule: FilePath | None = None) -> None:
        """Reads a pattern in any format that Petri knows, such as RLE or an apgcode.

        With no text the board is empty. `rule` replaces the one that the text names. It is a rule
        string with an optional grid ("B36/S23:T100,100"), a name, or the path of a `.rule` file.
        """
        data = text.encode(errors="replace") if isinstance(text, str) else text
        # In a program, cells with no header are usual, and are not worth the reader's warning.
        if rule is None and _CELLS_ALONE.fullmatch(data):
            rule = LIFE
        if rule is not None and not data:
            self._cells, self._notes = _native.Board(rule_from(rule)), NO_NOTES
        else:
            self._cells, notes = _native.parse(data, None if rule is None else rule_from(rule))
            self._notes = Notes(*notes)

    @staticmethod
    def from_cells(cells: Iterable[Sequence[int]], rule: FilePath = LIFE) -> Board:
        """A board with these cells, each (x, y) for a live one or (x, y, state)."""
        return Board(rule=rule).with_cells(cells)

    @staticmethod
    def from_numpy(array: ArrayLike, rule: FilePath = LIFE) -> Board:
        """A board on which cell (x, y) has the state `array[y, x]`."""
        import numpy

        states = numpy.asarray(array)
        if states.ndim != 2:
            raise Error(f"a board needs an array of 2 dimensions, and this has {states.ndim}")
        if states.dtype.kind not in "buif":
            raise Error(f"a board needs an array of numbers, and this holds {states.dtype}")
        with numpy.errstate(invalid="ignore"):
            as_bytes = states.astype(numpy.uint8)
        if not numpy.array_equal(states, as_bytes):
            raise Error("every state in the array must be a whole number from 0 to 255")
        return wrap(_native.Board.from_rows(as_bytes.tobytes(), states.shape[1], rule_from(rule)))

    @property
    def population(self) -> int:
        """The number of cells whose state is not 0."""
        return self._cells.population()

    @property
    def generation(self) -> int:
        """The number of this generation."""
        return self._cells.generation()

    @property
    def rule(self) -> str:
        """The rule in its usual spelling, with its grid if that is bounded."""
        return RuleName.of(self._cells.rule())

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the cells, or None if there are none."""
        bounds = self._cells.bounds()
        return None if bounds is None else Rect(*bounds)

    @property
    def name(self) -> str | None:
        """The name that the pattern's file gives. Boards that are made from it keep it."""
        return self._notes.name

    @property
    def author(self) -> str | None:
        """Who found or built the pattern, as its file says."""
        return self._notes.author

    @property
    def comments(self) -> tuple[str, ...]:
        """The file's remarks, a line each."""
        return tuple(self._notes.comments)

    def __getitem__(self, place: tuple[int, int]) -> int:
        """`board[x, y]` is the state of a cell: 0 is dead and 1 alive. Some rules have more."""
        x, y = place
        return self._cells.state(x, y)

    def cells(self) -> list[tuple[int, int, int]]:
        """(x, y, state) for each cell whose state is not 0, row by row. The limit is 20 million."""
        numbers = iter(self._cells.cell_list(True))
        return list(zip(numbers, numbers, numbers, strict=True))

    def to_numpy(self, area: Sequence[int] | None = None) -> NDArray[numpy.uint8]:
        """The states in `area`, (x, y, width, height), or else in the bounds. Rows come first."""
        import numpy

        area = (self.bounds or Rect(0, 0, 0, 0)) if area is None else area
        states = numpy.frombuffer(self._cells.to_rows(area), dtype=numpy.uint8)
        return states.reshape(area[3], area[2])

    def rle(self) -> str:
        """The text of an RLE file, which holds the place, the generation and any rule table."""
        return _native.to_text(self._cells, self._notes, False)

    def save(self, path: FilePath) -> None:
        """Writes .rle, .mc, .cells or .lif, by the extension, with or without .gz.

        If that fails, an existing file is left as it was.
        """
        _native.save(self._cells, self._notes, path)

    def advance(self, generations: int = 1) -> Board:
        """The board so many generations later, on whichever engine proves fastest."""
        return self._with(_native.advance(self._cells, generations))

    def rewind(self, generations: int = 1) -> Board:
        """The board so many generations earlier. The generation stops at 0.

        It must be made of still lifes, oscillators and spaceships that have not met in that time.
        """
        return self._with(_native.rewind(self._cells, generations))

    def with_cells(self, cells: Iterable[Sequence[int]]) -> Board:
        """The board with these cells set, each (x, y) for a live one or (x, y, state)."""
        return self._with(self._cells.with_cells(map(_with_state, cells)))

    def with_rule(self, rule: FilePath) -> Board:
        """The same cells under another rule. Between families only the live cells carry over."""
        return self._with(self._cells.with_rule(rule_from(rule)))

    def with_generation(self, generation: int) -> Board:
        """The same cells, numbered as another generation."""
        return self._with(self._cells.with_generation(generation))

    def move(self, dx: int, dy: int) -> Board:
        """Moved right by `dx` and down by `dy`. Nothing wraps round a torus."""
        return self._with(self._cells.moved(dx, dy))

    def rotate(self, turns: int = 1, *, on_lattice: bool = False) -> Board:
        """Turned clockwise about cell (0, 0), by quarters of a circle.

        `on_lattice` turns hexagons and triangles as they look, by sixths. So it does in a flip.
        """
        cells = self._cells
        for _ in range(turns % 12):
            cells = cells.turned("clockwise", on_lattice)
        return self._with(cells)

    def flip_x(self, *, on_lattice: bool = False) -> Board:
        """With left and right exchanged, about cell (0, 0)."""
        return self._with(self._cells.turned("flip_x", on_lattice))

    def flip_y(self, *, on_lattice: bool = False) -> Board:
        """With top and bottom exchanged, about cell (0, 0)."""
        return self._with(self._cells.turned("flip_y", on_lattice))

    def crop(self, x: int, y: int, width: int, height: int) -> Board:
        """Only the cells inside a rectangle."""
        return self._with(self._cells.cropped((x, y, width, height)))

    def clear(self, x: int, y: int, width: int, height: int) -> Board:
        """Only the cells outside a rectangle."""
        return self._with(self._cells.cleared((x, y, width, height)))

    def identify(self, max_period: int = 10_000) -> _reports.Identity:
        """What the board is as one pattern. It is watched for up to `max_period` generations."""
        return _reports.identity_from(_native.identify(self._cells, max_period))

    def census(self, limit: int = 100_000) -> _reports.Census:
        """Runs the board until it settles, and counts its objects.

        One that has not settled after `limit` generations is counted as it is then, so a limit of
        0 counts it as it stands.
        """
        return _reports.census_from(_native.census(self._cells, limit), wrap)

    def find(self, part: Board) -> list[_building.Match]:
        """Each place where the part's cells are alive, and all others that touch them are dead.

        It is sought in every orientation that the rule allows and, if it repeats, in every phase.
        """
        return _building.matches_from(json.loads(_native.find(self._cells, _cells_of(part))))

    def replace(self, part: Board, other: Board) -> Board:
        """The board with `other` in place of each match of `part`.

        Give `other` where it should lie beside `part`. It is turned and phased as each match is.
        """
        return self._with(_native.replace(self._cells, _cells_of(part), _cells_of(other)))

    def parts(self) -> dict[str, list[_building.Match]]:
        """Where each of the built-in circuit parts lies, by its name. The commonest comes first."""
        parts = json.loads(_native.parts(self._cells))
        return {part["name"]: _building.matches_from(part["matches"]) for part in parts}

    def measure(self) -> _building.Measurement | None:
        """A spaceship's lane, the spacing of two, or a circuit's delay and repeat time.

        A circuit must have one signal on its way in. Any other board gives None.
        """
        report = _native.measure(self._cells)
        return None if report is None else _building.measurement_from(*report)

    def sweep(self, ship: Board) -> list[_building.Collision]:
        """Tries the ship on every lane and timing that meets this board.

        It gives the distinct results, the cleanest first.
        """
        collisions = _native.sweep(self._cells, _cells_of(ship))
        return [_building.collision_from(collision, wrap) for collision in collisions]

    def parents(self, generations: int = 1, margin: int = 2) -> Solver:
        """A search for the boards that become exactly this one after so many generations.

        They lie within its bounds, grown by `margin` on each side.
        """
        return Solver(_native.Solver.parents(self._cells, generations, margin), wrap)

    def mark(self, x: int, y: int, width: int, height: int) -> Board:
        """Under a rule such as LifeHistory, with the live cells in a rectangle marked."""
        return self._with(self._cells.marked((x, y, width, height)))

    def unmark(self, x: int, y: int, width: int, height: int) -> Board:
        """With no marks in a rectangle. Its live cells stay alive."""
        return self._with(self._cells.unmarked((x, y, width, height)))

    def without_trail(self) -> Board:
        """Without the trail that life has left. Marks stay."""
        return self._with(self._cells.without_trail())

    def picture(
        self,
        *,
        size: tuple[int, int] = PICTURE_SIZE,
        theme: Theme = "dark",
        area: Sequence[int] | None = None,
    ) -> Picture:
        """A PNG of `size` pixels. It shows `area`, (x, y, width, height), or else all the cells."""
        return Picture("png", _native.draw(self._cells, size, theme, area, None))

    def animate(
        self,
        frames: int = 60,
        *,
        step: int = 1,
        frames_per_second: int = 15,
        trails: bool = True,
        size: tuple[int, int] = PICTURE_SIZE,
        theme: Theme = "dark",
        area: Sequence[int] | None = None,
    ) -> Picture:
        """A GIF that loops, with `step` generations to a frame. See also `picture`."""
        animation = (frames, step, frames_per_second, trails)
        return Picture("gif", _native.draw(self._cells, size, theme, area, animation))

    def show(self) -> None:
        """Opens the board in Petri's window, and does not wait for it to close.

        The program is `petri` on the PATH, or the one that the variable PETRI names.
        """
        program = shutil.which(os.environ.get("PETRI", "petri"))
        if program is None:
            raise Error("the `petri` program was not found: put it on the PATH, or set PETRI to it")
        text = _native.to_text(self._cells, self._notes, True)
        # In a session of its own, the window outlives Ctrl+C in Python.
        window = subprocess.Popen([program, "-"], stdin=subprocess.PIPE, start_new_session=True)
        assert window.stdin is not None
        with window.stdin as pipe:
            pipe.write(text.encode())
        threading.Thread(target=window.wait, daemon=True).start()

    def __or__(self, other: Board) -> Board:
        return wrap(self._cells.union(_cells_of(other)))

    def __and__(self, other: Board) -> Board:
        return wrap(self._cells.intersection(_cells_of(other)))

    def __sub__(self, other: Board) -> Board:
        return wrap(self._cells.difference(_cells_of(other)))

    def __xor__(self, other: Board) -> Board:
        return wrap(self._cells.symmetric_difference(_cells_of(other)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._cells.equals(other._cells)

    def __hash__(self) -> int:
        return self._cells.fingerprint()

    def __bool__(self) -> bool:
        return self._cells.bounds() is not None

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return iter(self.cells())

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        cells = "1 cell" if self.population == 1 else f"{self.population:,} cells"
        return f"<Board{name}: {cells}, {self.rule}, generation {self.generation:,}>"

    def _repr_png_(self) -> bytes:
        return self.picture().data

    # A pickle is a stored format. Its first version is the macrocell file and the notes.
    def __getstate__(self) -> tuple[int, str, tuple[str | None, str | None, tuple[str, ...]]]:
        macrocell = _native.to_text(self._cells, NO_NOTES, True)
        return 1, macrocell, (self.name, self.author, self.comments)

    def __setstate__(self, state: tuple[int, str, Notes]) -> None:
        if state[0] != 1:
            raise Error(f"a newer Petri pickled this board, in version {state[0]} of its format")
        self._cells, _ = _native.parse(state[1].encode(), None)
        self._notes = Notes(*state[2])

    def _with(self, cells: _native.Board) -> Board:
        return wrap(cells, self._notes)


# Pickles name a class by its module, and the private modules may move.
Board.__module__ = "petri_life"


def wrap(cells: _native.Board, notes: Notes = NO_NOTES) -> Board:
    board = object.__new__(Board)
    board._cells = cells
    board._notes = notes
    return board


def _cells_of(board: Board) -> _native.Board:
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, and not {type(board).__name__}")
    return board._cells


def _with_state(cell: Sequence[int]) -> tuple[int, int, int]:
    if len(cell) not in (2, 3):
        raise Error(f"a cell is (x, y) or (x, y, state), and not {cell!r}")
    return cell[0], cell[1], cell[2] if len(cell) == 3 else 1


def open(path: FilePath) -> Board:
    """Reads a pattern file. Its format is found from its content."""
    cells, notes = _native.open(path)
    return wrap(cells, Notes(*notes))


def pattern(name: str) -> Board:
    """A built-in pattern, around the origin. Case, blanks and punctuation do not count."""
    cells, notes = _native.built_in(name)
    return wrap(cells, Notes(*notes))


def patterns() -> list[str]:
    """A name for each built-in pattern."""
    return _native.built_in_names()


def soup(
    width: int,
    height: int,
    density: float = 0.35,
    seed: int | None = None,
    *,
    rule: FilePath = LIFE,
    symmetry: str = "C1",
) -> Board:
    """A random rectangle around the origin. `symmetry` is one of Catagolue's, such as "D2_+1".

    A seed gives the same cells in every release, and in `petri --random`. The board's comment
    has the seed, so a soup that was made without one can be made again.
    """
    seed = _native.fresh_seed() if seed is None else seed
    cells = _native.Board.soup((width, height), density, seed, symmetry, rule_from(rule))
    command = f"petri --random {width}x{height} --density {density} --seed {seed}"
    if symmetry != "C1":
        command += f" --symmetry {symmetry}"
    return wrap(cells, Notes(comments=(command,)))


def solve(
    box: tuple[int, int] | str,
    period: int = 1,
    move: tuple[int, int] = (0, 0),
    symmetry: str = "none",
    rule: FilePath = "B3/S23",
) -> Solver:
    """A search for patterns that come back after exactly `period` generations, moved by `move`.

    Every phase lies in the `box`. That is a width and a height from (0, 0), or a picture of
    generation 0 in which O is alive, . is dead and ? is free. The `symmetry` is none, left-right,
    top-bottom, diagonal, half-turn, quarter-turn, both-mirrors, both-diagonals or all.
    """
    return Solver(_native.Solver.cycles(box, period, move, symmetry, rule_from(rule)), wrap)
