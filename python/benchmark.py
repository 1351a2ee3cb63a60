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

Trial = Callable[[int, int, int], dict[str | None, int]]


def placings(distance: int) -> list[tuple[int, int, int]]:
    """dx, dy and phase. No two rounds share any, so no cache can hold a whole answer.

    Collisions that are still active at the end are left out, since lifelib has no quick answer.
    """
    glider = petri.Board(GLIDER)
    chosen = []
    for dx, dy, phase in product(range(distance, distance + 10), range(-12, 13), range(4)):
        result = (glider | glider.flip_x().advance(phase).move(dx, dy)).advance(256)
        if result.census(limit=0).settled_at is not None:
            chosen.append((dx, dy, phase))
    petri.release_memory()
    return chosen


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
        return Counter(part.apgcode for part in result.components())

    return trial


def main() -> None:
    started = time.perf_counter()
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    print(f"lifelib took {time.perf_counter() - started:.1f} s to load the rule")
    programs = {"Petri": petri_trial(), "lifelib": lifelib_trial(tree)}
    seconds = dict.fromkeys(programs, 0.0)
    rounds = [placings(10 + 10 * number) for number in range(ROUNDS)]
    agreed = 0
    for trials in rounds:
        answers = []
        for name, trial in programs.items():
            started = time.perf_counter()
            answers.append([trial(*arguments) for arguments in trials])
            seconds[name] += time.perf_counter() - started
        agreed += sum(ours == theirs for ours, theirs in zip(*answers, strict=True))
    count = sum(map(len, rounds))
    for name, total in seconds.items():
        print(f"{name:8} {total / count * 1e6:7.0f} µs a trial")
    print(f"Petri is {seconds['lifelib'] / seconds['Petri']:.1f} times as fast")
    print(f"The censuses agree in {agreed} of {count} trials")


if __name__ == "__main__":
    main()
