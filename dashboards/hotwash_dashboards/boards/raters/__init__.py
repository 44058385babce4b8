"""Raters: can we trust the assessors?"""

from dataclasses import replace
from typing import Any

from hotwash.errors import HotwashError
from hotwash.studies.rater_panel import Panel, score_panel
from hotwash.trial.demo import DEMO
from hotwash.trial.snapshot import Trial
from hotwash.trial.studies.raters import trial_ratings
from hotwash.trial.writing import csv_text
from hotwash_dashboards.boards.no_file import no_file
from hotwash_dashboards.boards.raters import biases, results, worksheet
from hotwash_dashboards.boards.raters.inputs import Inputs
from hotwash_dashboards.page import Method, Page

__all__ = ["VIEWS", "Inputs", "briefing", "download", "page", "to_save"]

VIEWS = {"biases": biases.page, "result": results.with_and_without, "effects": results.effects}
_FILES = {
    "checklist": {
        "item": "What is rated, in the order asked: subtasks, their task, its scenario, and last the overall question",
        "parent": "The item that this is part of. Empty for an overall question",
        "key": "Optional: the right answer, as Go, No-Go or a point of the scale",
        "scale": "Optional: the scale of the key, 5-point or 7-point",
        "weight": "Optional: how much it counts towards its parent",
    },
    "ratings": {
        "rater": "Who rated it. Leave this file out to use the worksheet alone",
        "item": "As in the checklist",
        "rating": "Go, No-Go, a point of the scale, not applicable or no opinion",
        "scale": "Optional: Go/No-Go, 5-point or 7-point",
        "group": "Optional: any grouping of the raters to compare",
    },
}
_METHOD = (
    "A score is (rating − 1)/(points − 1). From 2/3 it is Go, and under 1/2 No-Go. As published, scores are "
    "rating/points, and anchoring is over 90% of all later verdicts.",
    "Performance: a fifth of the items have no answer. Anchoring: the first task's verdict is kept on over half of "
    "the later items whose key is contrary. Contrast: the share of answers harsher, or more lenient, than the key "
    "moves by 30 points after the first contrary task, with Fisher's p under 0.05. Confirmation: the overall score "
    "leaves its parts by over a step more, or less, than the rater's other scores do. It rests on one answer, so it "
    "is a prompt to ask, and sets nobody aside.",
    "Consistency is a score less the weighted mean of its parts, and accuracy a score less the key. An impact is "
    "the share of verdicts that differ. Agreement uses the items that every rater answered. Effects are "
    "Kruskal–Wallis tests with each rater counted once, and p multiplied by the five measures.",
)


def _panel(trial: Trial, as_published: bool) -> Panel:
    read = trial.recall(trial_ratings)
    return score_panel(read.checklist, list(read.sheets.values()), as_published)


def page(trial: Trial, inputs: Inputs) -> Page:
    if "checklist" not in trial.studies:
        return replace(no_file("Can we trust the assessors?", _FILES), idle=list(Inputs.controls()))
    read, published = trial.recall(trial_ratings), inputs.rules == "published"
    if inputs.view == "worksheet" or not read.sheets:
        shown = worksheet.page(read, inputs)
        shown = shown if read.sheets else replace(shown, idle=list(Inputs.controls()), held={"view": "worksheet"})
    else:
        given = [f"hotwash.open_trial({trial.path.name!r})"] * (trial.path != DEMO) + ["as_published=True"] * published
        part = {"biases": "raters", "result": "without_flagged", "effects": "effects"}[inputs.view]
        method = Method(_METHOD, f"hotwash.score_raters({', '.join(given)}).{part}")
        shown = replace(VIEWS[inputs.view](trial.recall(_panel, published), inputs), method=method)
    return replace(shown, assumes=" · ".join(read.assumed))


def briefing(trial: Trial) -> list[Page]:
    """Always under codes."""
    if "checklist" not in trial.studies or not trial.recall(trial_ratings).sheets:
        return []
    effects = trial.recall(_panel, False).effects
    factors = [{"view": "effects", "by": by} for by, found in effects.items() if len(found["overall"].levels) > 1]
    return [page(trial, Inputs.parse(inputs)) for inputs in ({}, {"view": "result"}, *factors)]


def download(trial: Trial, inputs: Inputs, file: str) -> bytes:
    if (columns := _FILES.get(file.removesuffix(".csv"))) is None:
        raise HotwashError(f'This board has no file "{file}"')
    return csv_text(list(columns), []).encode()


def to_save(trial: Trial, name: str, value: dict[str, Any]) -> dict[str, Any]:
    return worksheet.checked(trial.recall(trial_ratings), name, value).model_dump()
