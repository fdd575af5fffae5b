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


parse_rule = functools.lru_cache(maxsize=256)(_native.parse_rule)
