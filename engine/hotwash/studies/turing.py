"""A blinded Turing test: judges grade answers without knowing whether the system or an expert gave them."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hotwash.dice import checks
from hotwash.errors import HotwashError
from hotwash.studies.agreement import Estimate, intraclass
from hotwash.studies.classes import MOST_SEED
from hotwash.studies.validation import mean_of


@dataclass(frozen=True, eq=False)
class TuringPack:
    pack: pd.DataFrame
    """For the judges: item, case, answer, and an empty judge and grade."""
    key: pd.DataFrame
    """Kept from them: item, case and rater."""


@dataclass(frozen=True)
class Author:
    rater: str
    cases: int
    grade: Estimate


@dataclass(frozen=True)
class TuringScore:
    system: str
    cases: int
    """With a grade for the system and for an expert."""
    difference: Estimate
    """The system's grade less the mean of the experts', case by case."""
    authors: tuple[Author, ...]
    judges: int
    judges_agreement: Estimate | None
    """ICC2, on the items that every judge graded."""


def blind(answers: pd.DataFrame, seed: int | None = None) -> TuringPack:
    """Shuffle answers (case, rater, rating) within each case. Item codes are random, so no other key fits."""
    random = np.random.default_rng(None if seed is None else checks.whole("seed", seed, MOST_SEED))
    items = answers.assign(item=[f"T{10**7 + code}" for code in random.choice(9 * 10**7, len(answers), replace=False)])
    items = items.sort_values("item").sort_values("case", kind="stable", key=lambda cases: cases.map(_places(answers)))
    pack = items[["item", "case"]].assign(answer=items["rating"], judge="", grade="")
    return TuringPack(pack.reset_index(drop=True), items[["item", "case", "rater"]].reset_index(drop=True))


def _places(answers: pd.DataFrame) -> dict[str, int]:
    return {case: place for place, case in enumerate(answers["case"].unique())}


def score(grades: pd.DataFrame, system: str) -> TuringScore:
    """Set the system against the experts, from unblinded grades (case, rater, judge, grade). The case is the unit."""
    means = grades.pivot_table(values="grade", index="case", columns="rater")
    if system not in means:
        raise HotwashError("None of the system's answers has a grade")
    differences = (means[system] - means.drop(columns=system).mean(axis=1)).dropna()
    if len(differences) < 2:
        raise HotwashError(f"Too few cases: it takes 2 graded for both system and expert, not {len(differences)}")
    authors = tuple(Author(str(name), int(each.count()), mean_of(each.dropna())) for name, each in means.items())
    by_judge, agreement = grades.pivot_table(values="grade", index=["case", "rater"], columns="judge"), None
    with suppress(HotwashError):  # one judge, or nothing to tell the items apart
        agreement = intraclass(by_judge.dropna().to_numpy()).get("ICC2")
    return TuringScore(system, len(differences), mean_of(differences), authors, by_judge.shape[1], agreement)
