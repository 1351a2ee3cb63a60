"""The answers of `find`, `parts`, `measure` and `sweep`."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._reports import Census, census_from

if TYPE_CHECKING:
    from ._board import Board


@dataclass(frozen=True)
class Match:
    """Where a part lies. It is advanced by `phase` generations, and then given the `turn`."""

    x: int
    y: int
    width: int
    height: int
    phase: int
    turn: str | None


@dataclass(frozen=True)
class Flight:
    """Where a spaceship is going. Lanes count to its right, and a glider's are half-diagonals."""

    label: str
    heading: str
    lane: int
    color: str | None
    period: int
    displacement: tuple[int, int]


@dataclass(frozen=True)
class Spacing:
    """How a second ship lies to a first: `lanes` to its right, and `lag` generations later.

    The `angle` between their headings is in degrees. `lanes` is None if their lanes cross.
    """

    angle: int
    lanes: int | None
    lag: float


@dataclass(frozen=True)
class Circuit:
    """What a part does to its signal. `ships` come out, and a reflection's `lag` is its delay."""

    input: str
    ships: tuple[Flight, ...]
    reflection: Spacing | None
    keeps_color: bool | None
    herschel_after: int | None
    repeat_time: int | None


@dataclass(frozen=True)
class Measurement:
    """One spaceship, two with their `spacing`, or a `circuit`. `print` gives it in words."""

    ships: tuple[Flight, ...]
    spacing: Spacing | None
    circuit: Circuit | None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Collision:
    """Where to put the `ship` for one `result`, which `count` of the placings have."""

    ship: Board
    result: Census
    name: str | None
    count: int


def matches_from(entries: list[dict[str, Any]]) -> list[Match]:
    return [Match(**fields) for fields in entries]


def measurement_from(report: str, text: str) -> Measurement:
    fields = json.loads(report)
    circuit = fields["circuit"]
    if circuit is not None:
        circuit["ships"] = _flights(circuit["ships"])
        circuit["reflection"] = circuit["reflection"] and Spacing(**circuit["reflection"])
        circuit = Circuit(**circuit)
    spacing = fields["spacing"] and Spacing(**fields["spacing"])
    return Measurement(_flights(fields["ships"]), spacing, circuit, text)


def collision_from(found: _native._Collision, wrap: Callable[[_native.Board], Board]) -> Collision:
    result = census_from(found["result"], wrap)
    return Collision(wrap(found["ship"]), result, found["name"], found["count"])


def _flights(entries: list[dict[str, Any]]) -> tuple[Flight, ...]:
    for fields in entries:
        fields["displacement"] = tuple(fields["displacement"])
    return tuple(Flight(**fields) for fields in entries)
