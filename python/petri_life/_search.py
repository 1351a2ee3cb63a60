"""The soup search."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from . import _native
from ._board import LIFE, Board, wrap
from ._values import FilePath, rule_from


@dataclass(frozen=True)
class Find:
    """A kind of object that soups left. `samples` has the first ten soups that did, by number."""

    apgcode: str
    name: str | None
    count: int
    samples: tuple[int, ...]
    period: int
    displacement: tuple[int, int]
    population: int


class Search:
    """Runs Catagolue's soups, and counts what they leave, as `petri search` does.

    >>> search = Search(root="k_mine_").run(100)
    >>> search.soups, search.objects[0].name
    (100, 'block')
    """

    def __init__(self, rule: FilePath = LIFE, symmetry: str = "C1", root: str | None = None):
        """A soup's id is the `root` and its number. The default is a root that nobody has used."""
        self._search = _native.Search(rule_from(rule), symmetry, root)

    @staticmethod
    def open(path: FilePath) -> Search:
        """Reads the results that `save`, `petri search` or the window wrote."""
        search = object.__new__(Search)
        search._search = _native.Search.open(path)
        return search

    def run(self, soups: int, *, first: int | None = None, threads: int | None = None) -> Search:
        """Runs so many more soups, on every core, and gives this same search back.

        They start at number `first`, or else after the last that was run. What was found is kept
        when Ctrl+C or an error ends the run.
        """
        if first is None:
            ends = [run["first"] + run["soups"] for run in self._report()["ranges"]]
            first = max(ends, default=0)
        self._search.run(first, soups, threads)
        return self

    def save(self, path: FilePath) -> None:
        """Writes the results as JSON, which `petri merge` and the window also read."""
        self._search.save(path)

    def soup(self, number: int) -> Board:
        """The soup of this number."""
        return wrap(self._search.soup(number))

    @property
    def root(self) -> str:
        """What each soup's id starts with."""
        return str(self._report()["root"])

    @property
    def soups(self) -> int:
        """How many soups were run."""
        return int(self._report()["soups"])

    @property
    def objects(self) -> list[Find]:
        """Each kind of object, the commonest first."""
        finds = []
        for fields in self._report()["objects"]:
            fields["samples"] = tuple(fields["samples"])
            fields["displacement"] = tuple(fields["displacement"])
            finds.append(Find(**fields))
        return finds

    @property
    def unsettled(self) -> dict[int, str]:
        """Why each soup did not settle, by its number. The objects of these are not counted."""
        return {soup["index"]: soup["reason"] for soup in self._report()["unsettled"]}

    def __repr__(self) -> str:
        report = self._report()
        return f"<Search: {report['soups']:,} soups, {report['rule']}, {report['symmetry']}>"

    def _report(self) -> Any:
        return json.loads(self._search.json())
