"""Times small calls beside lifelib, in one run. It needs `pip install python-lifelib setuptools`.

A trial places two gliders, runs 256 generations, and takes the census.
"""

import time
from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import Any

import lifelib

import petri_life as petri

GLIDER = "bo$2bo$3o!"
ROUNDS = 5
# No two trials are the same, even in different rounds, so no cache can hold a whole answer.
TRIALS = [
    [(distance + dx, dy, phase) for dx, dy, phase in product(range(10), range(-12, 13), range(4))]
    for distance in range(10, 10 + 10 * ROUNDS, 10)
]

Trial = Callable[[int, int, int], dict[str | None, int]]


def petri_trial() -> Trial:
    glider = petri.Board(GLIDER)
    others = [glider.flip_x().advance(phase) for phase in range(4)]

    def trial(dx: int, dy: int, phase: int) -> dict[str | None, int]:
        census = (glider | others[phase].move(dx, dy)).advance(256).census(limit=0)
        return {kind.apgcode: kind.count for kind in census.objects}

    return trial


def lifelib_trial(tree: Any) -> Trial:
    glider = tree.pattern(GLIDER)
    others = [glider("flip_x")[phase] for phase in range(4)]

    def trial(dx: int, dy: int, phase: int) -> dict[str | None, int]:
        result = (glider + others[phase](dx, dy))[256]
        counts: Counter[str | None] = Counter()
        for part in result.components():
            # A part that does not repeat at once is left out, as Petri leaves out active cells.
            if part == part[2] or part.centre() == part[4].centre():
                counts[part.apgcode] += 1
        return counts

    return trial


def main() -> None:
    started = time.perf_counter()
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    print(f"lifelib took {time.perf_counter() - started:.1f} s to load the rule")
    programs = {"Petri": petri_trial(), "lifelib": lifelib_trial(tree)}
    seconds = dict.fromkeys(programs, 0.0)
    agreed = 0
    for trials in TRIALS:
        answers = []
        for name, trial in programs.items():
            started = time.perf_counter()
            answers.append([trial(*arguments) for arguments in trials])
            seconds[name] += time.perf_counter() - started
        agreed += sum(ours == theirs for ours, theirs in zip(*answers, strict=True))
    count = sum(map(len, TRIALS))
    for name, total in seconds.items():
        print(f"{name:8} {total / count * 1e6:7.0f} µs a trial")
    print(f"Petri is {seconds['lifelib'] / seconds['Petri']:.1f} times as fast")
    print(f"The censuses agree in {agreed} of {count} trials")


if __name__ == "__main__":
    main()
