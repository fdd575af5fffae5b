"""What a pattern on the plane becomes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import _native
from ._arguments import MAX_COUNT, OnProgress, listener, whole

# In the order of C++'s Identification::Outcome.
_LIMITS: tuple[Literal["steps", "growth"] | None, ...] = (None, "steps", "growth")


class Periodic(NamedTuple):
    """A still life, an oscillator or a spaceship."""

    apgcode: str
    period: int
    displacement: tuple[int, int]
    speed: str
    """Such as "c/4 diagonal", or "" if it stays."""
    name: str
    """Such as "glider", for the common objects of Life. Otherwise ""."""


class LinearGrowth(NamedTuple):
    """What the population was seen to do: it gained `cells` in each `period`."""

    period: int
    cells: float


@dataclass(frozen=True)
class Identification:
    """The keys of `lanelife identify --json`, and `kinds`. Generations count from the given cells.

    `lifespan` and `objects` are None if it is undecided, and `limit` then says why. `apgcode`,
    `period` and `displacement` are None unless the pattern ends up repeating as a whole.
    """

    lifespan: int | None
    objects: dict[str, int] | None
    apgcode: str | None
    period: int | None
    displacement: tuple[int, int] | None
    generation: int
    population: int
    limit: Literal["steps", "growth"] | None
    growth: LinearGrowth | None
    kinds: dict[str, Periodic]
    """For each key of `objects`. Whichever way each flies, its displacement has x >= y >= 0."""


def identify_world(
    world: _native.Universe, max_steps: int, max_growth: int, on_progress: OnProgress | None
) -> Identification:
    outcome, generation, population, counts, as_a_whole, growth = world.identify(
        whole("max_steps", max_steps, 0, MAX_COUNT),
        whole("max_growth", max_growth, 0, MAX_COUNT),
        listener(on_progress),
    )
    limit = _LIMITS[outcome]
    apgcode, period, displacement = as_a_whole[:3] if as_a_whole else (None, None, None)
    return Identification(
        lifespan=None if limit else generation,
        objects=None if limit else {fields[0]: count for fields, count in counts},
        apgcode=apgcode,
        period=period,
        displacement=displacement,
        generation=generation,
        population=population,
        limit=limit,
        growth=LinearGrowth(*growth) if growth else None,
        kinds={fields[0]: Periodic(*fields) for fields, _ in counts},
    )
