"""A trial at one moment, as the boards see it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash.dice.luck import Luck, Rolls
from hotwash.trial.cells import ROLLED, SIDES, SideName
from hotwash.trial.faults import Faults
from hotwash.trial.log import locate, read_shots
from hotwash.trial.rules import number_sides
from hotwash.trial.scoring import nulls_as_none, ready, score_shots, scored_p_kill
from hotwash.trial.settings import Settings
from hotwash.trial.unsettled import verdict_ranges

T = TypeVar("T")

DEMO = Path(__file__).parent / "demo"


@dataclass(frozen=True)
class Side:
    """One side's part in one run."""

    run: str
    name: SideName
    places: range
    """Its rows of `Trial.shots`."""
    outcomes: tuple[str, ...]
    rolls: Rolls
    luck: Luck | None
    """None with no rolls, or with an unknown shot."""
    dice_known: bool
    """False where misses may hide shots that never arrived, so that the dice cannot be blamed."""
    could_be: tuple[str, str] | None
    """With unknown shots: the verdicts that settling them could give, worst and best."""

    @property
    def kills(self) -> int:
        return self.outcomes.count("kill")

    @property
    def unknown(self) -> int:
        return self.outcomes.count("unknown")


@dataclass(frozen=True, eq=False)
class Trial:
    """An immutable snapshot. What is worked out from it is cached on it, and goes when it goes."""

    path: Path
    settings: Settings
    shots: pd.DataFrame
    """As `read_log` gives them, with a P_kill for every roll."""
    p_kill: float | None = None
    """What was given for rolls with no P_kill of their own."""

    @cached_property
    def luck(self) -> pd.DataFrame:
        """What `run_luck` gives."""
        return score_shots(self.shots)

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run, indexed by name: its `tactic`, `scenario` and `mission`, Blue's first."""
        runs = pd.DataFrame(index=pd.Index(self.luck["run"].unique(), dtype=object))
        for column in ("tactic", "scenario", "mission"):
            runs[column] = ""
            if column in self.shots:
                given = self.shots.loc[self.shots[column].notna() & (self.shots[column] != "")]
                given = given.sort_values("side", kind="stable").drop_duplicates("run")
                runs.loc[given["run"].to_numpy(), column] = given[column].to_numpy()
        return runs

    @cached_property
    def sides(self) -> tuple[SideName, ...]:
        """The sides that the logs record."""
        return tuple(side for side in SIDES if (self.luck["side"] == side).any())

    @cached_property
    def intercept_rate(self) -> float | None:
        """Blue's rolls / (rolls + no-intercepts), from the logs that record no-intercepts."""
        blue = self.shots[self.shots["side"] == "blue"]
        recording = blue["file"][blue["outcome"] == "no-intercept"]
        counts = blue["outcome"][blue["file"].isin(recording.unique())].value_counts()
        rolls = sum(counts.get(outcome, 0) for outcome in ROLLED)
        return float(rolls / (rolls + len(recording))) if len(recording) else None

    def side(self, run: str, name: SideName) -> Side | None:
        """None where that side fired nothing in that run."""
        if (at := self._numbers.get((run, name))) is None:
            return None
        luck, shots = self._luck_columns, self._shot_columns
        places = range(luck["end"][at] - luck["shots"][at], luck["end"][at])
        rows = slice(places.start, places.stop)
        rolled, targets = shots["rolled"][rows], shots["targets"][places.start]
        rolls = Rolls(
            shots["p"][rows][rolled].tolist(),
            (shots["outcome"][rows][rolled] == "kill").tolist(),
            None if np.isnan(targets) else int(targets),
        )
        values = {field.name: luck[field.name][at] for field in fields(Luck)}
        return Side(
            run,
            name,
            places,
            tuple(shots["outcome"][rows]),
            rolls,
            None if values["expected"] is None else Luck(**values),
            dice_known=bool(shots["dice_known"][places.start]),
            could_be=self._could_be.get((run, name)),
        )

    def recall(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(trial, *arguments)`, remembered while it is among the last few asked for."""
        return cast(T, self._recall(work, *arguments))

    @cached_property
    def _recall(self) -> Callable[..., Any]:
        return lru_cache(maxsize=32)(lambda work, *arguments: work(self, *arguments))

    @cached_property
    def _numbers(self) -> dict[tuple[str, str], int]:
        return {key: at for at, key in enumerate(zip(self.luck["run"], self.luck["side"], strict=True))}

    @cached_property
    def _luck_columns(self) -> dict[str, NDArray[Any]]:
        luck = nulls_as_none(self.luck.assign(end=self.luck["shots"].cumsum()))
        return {name: luck[name].to_numpy() for name in luck.columns}

    @cached_property
    def _shot_columns(self) -> dict[str, NDArray[Any]]:
        return {
            "outcome": self.shots["outcome"].to_numpy(object),
            "rolled": self.shots["outcome"].isin(ROLLED).to_numpy(),
            "p": scored_p_kill(self.shots),
            "targets": self.shots["targets"].to_numpy(),
            "dice_known": self.shots["arriving"].notna().to_numpy(),
        }

    @cached_property
    def _could_be(self) -> dict[tuple[str, str], tuple[str, str]]:
        side, unknown = number_sides(self.shots), self.shots["outcome"] == "unknown"
        unsettled = np.setdiff1d(side[unknown], side[unknown & self.shots["p_kill"].isna()])
        return verdict_ranges(self.shots[np.isin(side, unsettled)]) if len(unsettled) else {}


def open_trial(path: str | PathLike[str] | None = None, p_kill: float | None = None) -> Trial:
    """Read a trial's folder or a lone log, or with no path the synthetic demo."""
    path, faults = DEMO if path is None else Path(path), Faults()
    folder, settings = locate(path)
    return Trial(path, settings, ready(read_shots(folder, settings, faults), p_kill, faults), p_kill)
