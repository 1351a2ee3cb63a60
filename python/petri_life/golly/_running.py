"""Running the current layer, and its generation, step, rule and algorithm."""

from .. import _native
from .._native import Error
from ._cells import number_from, number_text
from ._lists import board_list, cells_of
from ._world import ALGORITHMS, grid_of, world

__all__ = [
    "getalgo",
    "getbase",
    "getgen",
    "getheight",
    "getrule",
    "getstep",
    "getwidth",
    "numalgos",
    "numstates",
    "reset",
    "run",
    "setalgo",
    "setbase",
    "setgen",
    "setrule",
    "setstep",
    "step",
]


def run(generations: int) -> None:
    """Advances by so many generations. An empty universe stays as it is."""
    universe = world.universe
    board = universe.board
    if generations <= 0 or board.bounds() is None:
        return
    if universe.start is None or board.generation() <= universe.start.generation():
        universe.start = board
    universe.travel_to(_native.advance(board, int(generations)))
    world.changed()


def step() -> None:
    """Advances by the base to the power of the exponent."""
    run(world.universe.base ** max(0, world.universe.exponent))


def reset() -> None:
    """Goes back to the pattern that was first run."""
    universe = world.universe
    if universe.start is not None and universe.board.generation() > universe.start.generation():
        universe.travel_to(universe.start)
        universe.adopt_rule()
        world.changed()


def getstep() -> int:
    """The step's exponent."""
    return world.universe.exponent


def setstep(exponent: int) -> None:
    """Sets the step's exponent. At 0 or below, a step is one generation."""
    if exponent > 128:
        raise Error("a step is at most 2^128 generations")
    world.universe.exponent = int(exponent)


def getbase() -> int:
    """The step's base."""
    return world.universe.base


def setbase(base: int) -> None:
    """Sets the step's base, from 2 to 2,000,000,000."""
    world.universe.base = min(max(int(base), 2), 2_000_000_000)


def getgen(separator: str = "") -> str:
    """The generation, with `separator` between thousands."""
    return number_text(world.universe.board.generation(), separator)


def setgen(text: str) -> None:
    """Renumbers the generation. With a leading + or -, it is changed by so much."""
    universe = world.universe
    generation = number_from(text)
    if text.lstrip().startswith(("+", "-")):
        generation = max(0, universe.board.generation() + generation)
    universe.board = universe.board.with_generation(generation)
    if universe.start is not None and generation <= universe.start.generation():
        universe.start = None
    world.changed()


def getrule() -> str:
    """The rule, with its grid."""
    return world.universe.rule_name


def setrule(text: str) -> None:
    """Changes the rule. Cells off its grid go, and states that it lacks become its highest."""
    universe = world.universe
    rule = _find_rule(text.strip() or "B3/S23")
    if rule != universe.rule:
        old = universe.board.cropped(grid_of(rule))
        if universe.states == 2:
            universe.board = old.with_rule(rule)
        else:
            # Golly keeps each state's number, whatever that means under the new rule.
            highest = rule.states() - 1
            cells = [(x, y, min(state, highest)) for x, y, state in cells_of(board_list(old))]
            empty = _native.Board(rule).with_generation(old.generation())
            universe.board = empty.with_cells(cells)
        universe.adopt_rule()
        universe.selection = universe.selection if not any(rule.grid_size()) else None
    choose_algorithm(text.strip())
    world.changed()


def _find_rule(text: str) -> _native.Rule:
    folder = world.folders.get("rules")
    if folder is not None and (folder / f"{text}.rule").is_file():
        return _native.Rule(str(folder / f"{text}.rule"))
    return _native.Rule(text)


def choose_algorithm(typed_rule: str = "") -> None:
    """Changes the algorithm's label as Golly would, if it could not run the rule."""
    universe = world.universe
    name = universe.rule_name
    if universe.algorithm == "RuleLoader" and name == "B3/S23":
        # RuleLoader runs Life as a table, and a table's name is given back as it was typed.
        universe.rule_name = typed_rule or name
        return
    is_written_out = "/" in name or name.startswith("MAP")
    if name.startswith("R") and "," in name.partition(":")[0]:
        able = ["Larger than Life"]
    elif name.partition(":")[0].endswith(("History", "Super", "Investigator")):
        able = ["Super"] if is_written_out else ["RuleLoader", "Super"]
    elif is_written_out:
        able = ["QuickLife", "HashLife"] if universe.states == 2 else ["Generations"]
    else:
        able = ["RuleLoader", "JvN"]
    if universe.algorithm not in able:
        setalgo(able[0])


def numstates() -> int:
    """The number of the rule's states."""
    return world.universe.states


def getwidth() -> int:
    """The width of the grid, or 0 if it is infinite."""
    return world.universe.rule.grid_size()[0]


def getheight() -> int:
    """The height of the grid, or 0 if it is infinite."""
    return world.universe.rule.grid_size()[1]


def numalgos() -> int:
    """The number of Golly's algorithms."""
    return len(ALGORITHMS)


def getalgo(index: int | None = None) -> str:
    """The name of the current algorithm, or of the one at `index`."""
    if index is None:
        return world.universe.algorithm
    if not 0 <= index < len(ALGORITHMS):
        raise Error(f"there is no algorithm {index}")
    return list(ALGORITHMS)[index]


def setalgo(name: str) -> None:
    """Remembers an algorithm's name, and takes its usual step. Petri chooses the engine."""
    # Golly still takes these older names.
    wanted = {"ruletable": "ruleloader", "ruletree": "ruleloader"}.get(name.lower(), name.lower())
    known = [algorithm for algorithm in ALGORITHMS if algorithm.lower() == wanted]
    if not known:
        raise Error(f'there is no algorithm "{name}"; there are {", ".join(ALGORITHMS)}')
    universe = world.universe
    if universe.algorithm != known[0]:
        universe.algorithm = known[0]
        universe.base = ALGORITHMS[known[0]]
        universe.exponent = 0
