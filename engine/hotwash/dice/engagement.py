"""How many targets get through, when missiles go in salvos and there are only so many chances to fire?"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.kills import bounded, roll
from hotwash.dice.p_kill import Floats, PKill, cases, per_shot
from hotwash.errors import HotwashError

_MOST_CELLS, _MOST_WORK = 4_000_000, 500_000_000


@dataclass(frozen=True)
class Engagement:
    p_success: float
    leakers: tuple[float, ...]
    """The chances of 0, 1, … `targets` survivors."""

    def at_least(self, leakers: int) -> float:
        """The chance of this many survivors or more."""
        fewer, more = sum(self.leakers[:leakers]), sum(self.leakers[leakers:])
        return float(bounded(more, certain=fewer == 0, impossible=more == 0))


def engagement(
    missiles: int, targets: int, p_kill: PKill, p_intercept: float = 1, salvo: int = 1, volleys: int | None = None
) -> Engagement:
    """The exact chance of each number of leakers, and so of none.

    A volley sends `salvo` missiles at every survivor, and the result is seen before the next. There are at
    most `volleys` of them. Missiles go in the order of `p_kill`, dealt to the survivors in turn, so a volley
    that runs short is spread evenly. `p_kill` is as in `success_probability`, which the defaults reproduce.

    >>> [round(p, 6) for p in engagement(16, 6, 0.6, salvo=2, volleys=2).leakers[:3]]
    [0.839024, 0.140467, 0.017731]
    """
    p, weights = cases(per_shot(p_kill, checks.whole("missiles", missiles, limits.MISSILES)))
    magazine = Magazine(p * checks.probability("p_intercept", p_intercept), weights, *firing(salvo, volleys))
    return magazine.against(checks.whole("targets", targets, limits.TARGETS))


def firing(salvo: int, volleys: int | None) -> tuple[int, int | None]:
    """Check how the missiles are fired."""
    capped = None if volleys is None else checks.whole("volleys", volleys, limits.MISSILES)
    return checks.whole("salvo", salvo, limits.MISSILES, least=1), capped


@dataclass(frozen=True, eq=False)
class Magazine:
    """Missiles in firing order. An engagement is a Markov chain over (survivors, missiles fired)."""

    p: Floats
    """The chance of arriving and killing, by [missile, case]."""
    weights: Floats
    """The chance of each case."""
    salvo: int
    volleys: int | None

    def against(self, targets: int) -> Engagement:
        found = self.leakers(targets) @ self.weights
        only = (found > 0) & (np.count_nonzero(found) == 1)
        found = bounded(found, certain=only, impossible=found == 0)
        if targets and not self._sure:
            found[0] = bounded(found[0], certain=False, impossible=found[0] == 0)
        return Engagement(float(found[0]), tuple(found.tolist()))

    def leakers(self, targets: int) -> Floats:
        """P[survivors, case]."""
        if self._no_waste:
            *_, kills = roll(self.p, targets)
            return kills[::-1]
        *_, state = self._states(targets)
        return np.asarray(state.sum(axis=1))

    def success_by_raid(self, most: int) -> Floats:
        """The chance of no leaker, against 0 to `most` targets."""
        if self._no_waste:
            kills = self.leakers(most)[::-1] @ self.weights
            tails = kills[::-1].cumsum()[::-1]
            certain = np.append(True, (kills.cumsum()[:-1] == 0) & self._sure)
            return bounded(tails, certain=certain, impossible=tails == 0)
        chances, places = self._volley(most)

        def ending(wanted: NDArray[np.bool_]) -> Floats:
            value = np.broadcast_to(wanted[:, None, None], places.shape[1:]).astype(float)
            for _ in range(self._rounds):
                value = np.einsum("skfc,skfc->sfc", chances, value.take(places))
            return np.asarray(value[:, 0] @ self.weights)

        cleared = np.arange(most + 1) == 0
        found = ending(cleared)
        return bounded(found, certain=ending(~cleared) == 0 if self._sure else cleared, impossible=found == 0)

    def success_by_missiles(self, targets: int) -> Floats:
        """The chance of no leaker with only the first 0, 1, … of the missiles."""
        size = len(self.p)
        if self._no_waste or not targets:
            found = np.array([kills[-1] @ self.weights for kills in roll(self.p, targets)])
        else:
            states = self._states(targets)
            starts = sum((next(states) for _ in range(self._rounds)), np.zeros((targets + 1, size + 1, 1)))
            gains, padded = np.zeros(size + 1), np.vstack([self.p, np.zeros_like(self.p)])
            for left in range(1, min(targets, size) + 1):
                dead, before = np.zeros((left, *self.p.shape)), np.zeros(size)
                for dealt in range(min(self.salvo * left, size)):
                    dead[dealt % left] += (1 - dead[dealt % left]) * padded[dealt : dealt + size]
                    if dealt + 1 >= left:
                        now = (starts[left, :size] * dead.prod(axis=0)) @ self.weights
                        gains[dealt + 1 :] += (now - before)[: size - dealt]
                        before = now
            found = gains.cumsum()

        def certain(count: int) -> bool:
            return found[count] > 0.999 and replace(self, p=self.p[:count]).against(targets).p_success == 1

        first = bisect_left(range(size + 1), True, key=certain) if self._sure or not targets else size + 1
        return bounded(found, certain=np.arange(size + 1) >= first, impossible=found == 0)

    def check_size(self, targets: int, times: int = 1) -> None:
        """Refuse what would take more than about a second to work out `times` over."""
        size, count = self.p.shape
        cells = (targets + 1) * count * (1 if self._no_waste else (targets + 1) * (size + 1))
        passes = self._rounds + min(self.salvo, size) + targets / 6
        if cells > _MOST_CELLS or cells * passes * times > _MOST_WORK:
            raise HotwashError(
                f"{size:,} missiles against {targets:,} targets, fired this way, is too large to work out: "
                "use fewer missiles, targets or uncertain weapons"
            )

    @property
    def _sure(self) -> bool:
        """Without a missile that cannot miss, no kill is certain, whatever has underflowed."""
        return bool((self.p == 1).any())

    @property
    def _rounds(self) -> int:
        enough = ceil(len(self.p) / self.salvo)
        return enough if self.volleys is None else min(self.volleys, enough)

    @property
    def _no_waste(self) -> bool:
        """Fired singly with time for all, so that only the count of kills matters."""
        return self.salvo == 1 and self._rounds == len(self.p)

    def _states(self, targets: int) -> Iterator[Floats]:
        """P[survivors, fired, case] before the first volley and after each."""
        chances, places = self._volley(targets)
        state = np.zeros(places.shape[1:])
        state[targets, 0] = 1
        yield state
        for _ in range(self._rounds):
            moved = np.bincount(places.ravel(), (chances * state[:, None]).ravel(), state.size)
            state = np.asarray(moved, dtype=float).reshape(state.shape)
            yield state

    def _volley(self, targets: int) -> tuple[Floats, NDArray[np.intp]]:
        """By [survivors before, after, fired before, case]: each move's chance, and its place in a flat state."""
        self.check_size(targets)
        size, count = self.p.shape
        depth = min(self.salvo, size)
        padded = np.vstack([self.p, np.zeros(count)])
        left, fired, each = np.arange(targets + 1)[:, None], np.arange(size + 1), np.arange(count)
        chances = np.zeros((targets + 1, targets + 1, size + 1, count))
        chances[:, 0] = 1
        for target in range(targets):
            alive, dead = np.ones((1, 1, 1, 1)), np.zeros((1, 1, 1, 1))
            for shot in range(depth):
                p = padded[np.minimum(fired + target + shot * left[target + 1 :], size)][:, None]
                alive, dead = alive * (1 - p), dead + alive * p
            so_far = chances[target + 1 :, : target + 2]
            leaking = so_far[:, :-1] * alive
            so_far *= dead
            so_far[:, 1:] += leaking
        after = np.minimum(fired + self.salvo * left, size)
        return chances, (left * (size + 1) + after[:, None])[..., None] * count + each
