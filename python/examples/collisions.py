"""Every way in which two gliders can collide, and what each leaves.

Run it with `python collisions.py`.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

import petri_life as petri

GLIDER = petri.Board("bo$2bo$3o!")  # It flies south-east.
DISTANCE = 20
REACH = 12


def approaches() -> Iterator[tuple[petri.Board, petri.Board]]:
    """Pairs of gliders that are heading for about the same place, at every lane and timing."""
    first = GLIDER.move(-DISTANCE, -DISTANCE)
    from_the_side = GLIDER.flip_x().move(DISTANCE, -DISTANCE)
    head_on = GLIDER.rotate(2).move(DISTANCE, DISTANCE)
    offsets = range(-REACH, REACH + 1)
    for second, phase, dx, dy in product([from_the_side, head_on], range(4), offsets, offsets):
        yield first, second.advance(phase).move(dx, dy)


def last_free_moment(first: petri.Board, second: petri.Board) -> petri.Board | None:
    """The gliders in the last generation before one disturbs the other, if that ever happens."""
    pair = first | second

    def is_free_at(generation: int) -> bool:
        return pair.advance(generation) == first.advance(generation) | second.advance(generation)

    free, met = 0, 8 * (DISTANCE + REACH)
    if is_free_at(met):
        return None
    while met - free > 1:
        middle = (free + met) // 2
        free, met = (middle, met) if is_free_at(middle) else (free, middle)
    return pair.advance(free)


def shape(board: petri.Board) -> petri.Board:
    """One board for all that differ only in their place and orientation."""
    images = []
    for mirrored, turns in product([board, board.flip_x()], range(4)):
        image = mirrored.rotate(turns)
        assert image.bounds is not None
        images.append(image.move(-image.bounds.x, -image.bounds.y))
    return min(images, key=petri.Board.cells)


def outcome(collision: petri.Board) -> str:
    objects = collision.census().objects
    return ", ".join(f"{kind.count} {kind.label}" for kind in objects) or "nothing"


def main() -> None:
    moments = (last_free_moment(first, second) for first, second in approaches())
    collisions = {shape(moment) for moment in moments if moment is not None}
    for result, count in Counter(sorted(map(outcome, collisions))).most_common():
        print(f"{count:3} × {result}")
    print(f"{len(collisions)} collisions")


if __name__ == "__main__":
    main()
