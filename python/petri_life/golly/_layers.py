"""Layers, which the window shows as tabs."""

from dataclasses import replace

from .. import _native
from .._native import Error
from ._world import Layer, Universe, world

__all__ = [
    "addlayer",
    "clone",
    "dellayer",
    "duplicate",
    "getlayer",
    "getname",
    "maxlayers",
    "movelayer",
    "numlayers",
    "setlayer",
    "setname",
]


def maxlayers() -> int:
    """The most layers that there can be."""
    return world.max_layers


def numlayers() -> int:
    """How many layers there are."""
    return len(world.layers)


def getlayer() -> int:
    """The index of the current layer."""
    return world.layers.index(world.layer)


def setlayer(index: int) -> None:
    """Makes a layer the current one."""
    world.choose(_layer_at(index))
    world.changed()


def addlayer() -> int:
    """Adds an empty layer under the same rule, after the current one, and gives its index."""
    universe = Universe(_native.Board(world.universe.rule))
    universe.algorithm = world.universe.algorithm
    universe.base = world.universe.base
    return _add(universe, "untitled")


def clone() -> int:
    """Like `addlayer`, with another view of the same cells."""
    return _add(world.universe, world.layer.name)


def duplicate() -> int:
    """Like `addlayer`, with a copy of the cells."""
    return _add(world.universe.duplicate(), world.layer.name)


def _add(universe: Universe, name: str) -> int:
    if numlayers() == maxlayers():
        raise Error(f"there can be at most {maxlayers()} layers")
    index = getlayer() + 1
    world.layers.insert(index, Layer(universe, name, replace(world.view(), moves=1)))
    setlayer(index)
    return index


def dellayer() -> None:
    """Deletes the current layer. The one before it becomes current."""
    if numlayers() == 1:
        raise Error("the only layer cannot be deleted")
    index = getlayer()
    del world.layers[index]
    setlayer(max(0, index - 1))


def movelayer(from_index: int, to_index: int) -> None:
    """Moves a layer in the order, and makes it the current one."""
    layer = _layer_at(from_index)
    _layer_at(to_index)
    world.layers.remove(layer)
    world.layers.insert(to_index, layer)
    setlayer(to_index)


def getname(index: int | None = None) -> str:
    """The name of the current layer, or of the one at `index`."""
    return _layer_at(getlayer() if index is None else index).name


def setname(name: str, index: int | None = None) -> None:
    """Names the current layer, or the one at `index`."""
    layer = _layer_at(getlayer() if index is None else index)
    layer.name = name or layer.name
    world.changed()


def _layer_at(index: int) -> Layer:
    if not 0 <= index < numlayers():
        raise Error(f"there is no layer {index}")
    return world.layers[int(index)]
