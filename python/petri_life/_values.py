"""The small values that a board is described with."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple

from . import _native

FilePath = str | PathLike[str]


class Rect(NamedTuple):
    """A rectangle of cells, from its top-left cell. x grows rightwards and y downwards."""

    x: int
    y: int
    width: int
    height: int


class Notes(NamedTuple):
    """What a file says about its pattern."""

    name: str | None = None
    author: str | None = None
    comments: Sequence[str] = ()


class RuleName(str):
    """A rule's name that keeps the rule, since a table may exist only inside a pattern file."""

    rule: _native.Rule

    @classmethod
    def of(cls, rule: _native.Rule) -> RuleName:
        name = cls(rule)
        name.rule = rule
        return name

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def rule_from(rule: FilePath) -> _native.Rule:
    """The rule of a rule string, a name, or the path of a `.rule` file."""
    return rule.rule if isinstance(rule, RuleName) else _native.Rule(str(rule))
