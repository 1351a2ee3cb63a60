"""The answers of `identify` and `census`. Their fields are the command line's JSON."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._values import Rect

if TYPE_CHECKING:
    from ._board import Board

THUMBNAIL_SIZE = (48, 48)


class Range(NamedTuple):
    min: int
    max: int


class Size(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Objects that are the same but for their place, phase and orientation.

    Those with no apgcode, such as guns, have the other fields instead. `cells` is the body of an
    RLE, `kind` is "gun", "puffer" or "rake", and `emits` is what one period leaves.
    """

    apgcode: str | None
    name: str | None
    count: int
    period: int | None = field(default=None, repr=False)
    displacement: tuple[int, int] | None = field(default=None, repr=False)
    population: int | None = field(default=None, repr=False)
    cells: str | None = field(default=None, repr=False)
    kind: str | None = field(default=None, repr=False)
    emits: tuple[Kind, ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class CensusRow(Kind):
    """A kind in a census. `label` is its name or a description, and `board` one of them alone."""

    period: int
    label: str
    board: Board = field(repr=False)
    places: tuple[Rect, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Growth:
    """How a gun, puffer or rake grows. `emits` is what one period leaves."""

    kind: str
    period: int
    displacement: tuple[int, int]
    emits: tuple[Kind, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Identity:
    """What a board is. A field that does not apply is None, and `print` gives all in words.

    `kind` is "still_life", "oscillator", "spaceship", "dies_out", "empty" or "unknown".
    """

    kind: str
    period: int | None
    displacement: tuple[int, int] | None
    apgcode: str | None
    name: str | None
    discoverer: str | None = None
    periodic_from: int | None = None
    dies_at: int | None = None
    searched: int | None = None
    heat: float | None = None
    volatility: float | None = None
    population: Range | None = None
    bounding_box: Size | None = None
    mod: int | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    cells: str | None = None
    growth: Growth | None = None
    growing_from: int | None = None
    lifespan: int | None = None
    objects: tuple[Kind, ...] | None = None
    limits: tuple[str, ...] = ()
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Identity: {self.text.splitlines()[0]}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class Census:
    """The objects that a board settles into, the commonest first. A notebook shows a table.

    `settled_at` is None if it did not settle. `board` is the generation that was counted.
    `outlook` is "settled", "growing", "active", "collision" or "unknown".
    """

    settled_at: int | None
    objects: tuple[CensusRow, ...]
    generation: int
    population: int
    active_cells: int
    outlook: str
    growing_from: int | None = None
    limits: tuple[str, ...] = ()
    board: Board
    headline: str

    def __str__(self) -> str:
        lines = [f"{row.count:>9,}  {row.label}  {row.apgcode or ''}" for row in self.objects]
        return "\n".join([self.headline, *lines])

    def __repr__(self) -> str:
        return f"<Census: {self.headline}>"

    def _repr_html_(self) -> str:
        left = 'style="text-align: left"'
        rows = [f"<tr><th></th><th>Count</th><th {left}>Object</th><th {left}>apgcode</th></tr>"]
        for row in self.objects:
            rows.append(
                f"<tr><td>{row.board.picture(size=THUMBNAIL_SIZE)._repr_html_()}</td>"
                f"<td>{row.count:,}</td><td {left}>{escape(row.label)}</td>"
                f"<td {left}><code>{escape(row.apgcode or '')}</code></td></tr>"
            )
        return f"<p>{escape(self.headline)}</p><table>{''.join(rows)}</table>"


def identity_from(report: _native._Identity) -> Identity:
    fields = _with_tuples(json.loads(report["json"]))
    if "population" in fields:
        fields["population"] = Range(**fields["population"])
        fields["bounding_box"] = Size(**fields["bounding_box"])
    if "growth" in fields:
        fields["growth"] = Growth(**_with_tuples(fields["growth"]))
    if "objects" in fields:
        fields["objects"] = _kinds(fields["objects"])
    return Identity(**fields, text=report["text"])


def census_from(report: _native._Census, wrap: Callable[[_native.Board], Board]) -> Census:
    fields = _with_tuples(json.loads(report["json"]))
    rows = []
    for kind, more in zip(fields["objects"], report["kinds"], strict=True):
        kind["period"] = more["period"]
        places = tuple(map(Rect._make, more["places"]))
        board = wrap(more["board"])
        rows.append(
            CensusRow(**_with_tuples(kind), label=more["label"], board=board, places=places)
        )
    fields["objects"] = tuple(rows)
    return Census(**fields, board=wrap(report["board"]), headline=report["headline"])


def _kinds(entries: list[dict[str, Any]]) -> tuple[Kind, ...]:
    return tuple(Kind(**_with_tuples(entry)) for entry in entries)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    for name in ("displacement", "limits"):
        if fields.get(name) is not None:
            fields[name] = tuple(fields[name])
    if "emits" in fields:
        fields["emits"] = _kinds(fields["emits"])
    return fields
