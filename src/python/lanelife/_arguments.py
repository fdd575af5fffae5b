"""Checks of what callers pass, with messages in their terms."""

import functools
import operator
from collections.abc import Sequence
from typing import Literal, SupportsIndex

from . import _native

Edges = Literal["torus", "dead"]
Shape = tuple[int, ...]

LIFE = "B3/S23"
MAX_COUNT = 2**64 - 1
_EDGE_LETTERS = {"torus": "T", "dead": "P"}


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = MAX_COUNT) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        limit = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {limit}, not {number}")
    return number


def checked_shape(shape: Sequence[int], *, batch: bool) -> Shape:
    wanted = "(H, W) or (N, H, W)" if batch else "(H, W)"
    if not hasattr(shape, "__len__"):
        raise TypeError(f"the shape must be {wanted}, not {shape!r}")
    if len(shape) != 2 and not (batch and len(shape) == 3):
        raise ValueError(f"the shape must be {wanted}, not {tuple(shape)}")
    *boards, height, width = shape
    return (
        *(whole("the number of boards", count, 0, 2**62) for count in boards),
        whole("the height", height, 1, 2**62),
        whole("the width", width, 1, 2**62),
    )


def checked_rule(rule: str | None) -> str | None:
    if not isinstance(rule, str | None):
        raise TypeError(f"rule must be a string such as {LIFE!r}, not {type(rule).__name__}")
    return rule


def bounds_suffix(shape: Shape, edges: Edges) -> str:
    if edges not in _EDGE_LETTERS:
        raise ValueError(f"edges must be 'torus' or 'dead', not {edges!r}")
    return f":{_EDGE_LETTERS[edges]}{shape[-1]},{shape[-2]}"


parse_rule = functools.lru_cache(maxsize=256)(_native.parse_rule)


def revised_rule(current: str, shape: Shape, rule: str | None, edges: Edges | None) -> str:
    """The Golly string `current`, with the parts replaced that `rule` and `edges` give."""
    table, colon, bounds = current.partition(":")
    suffix = colon + bounds if edges is None else bounds_suffix(shape, edges)
    if checked_rule(rule) is None:
        return table + suffix
    spelling, stated = parse_rule(rule)
    if stated is None:
        return spelling + suffix
    if edges is not None:
        raise ValueError(f"give either edges or a suffix on the rule {rule!r}, not both")
    if stated != shape[-2:]:
        raise ValueError(f"the rule {rule!r} is for the shape {stated}, not {shape[-2:]}")
    return spelling
