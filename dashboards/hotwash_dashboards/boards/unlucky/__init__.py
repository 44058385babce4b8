"""How unlucky? One sentence for a pilot, and two exercises. Nothing here alters the trial."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hotwash.dice.kills import in_any_run
from hotwash_dashboards.boards.phrases import run_name
from hotwash_dashboards.boards.unlucky import answer, exercises
from hotwash_dashboards.boards.unlucky.model import Inputs as Inputs
from hotwash_dashboards.page import Page
from hotwash_dashboards.wording import roughly

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial


def page(trial: "Trial | None", inputs: Inputs) -> Page:
    p_kill = inputs.p_kill
    if p_kill is None:
        p_kill = trial.recall(_usual_p_kill) if trial else 0.5
    if inputs.view == "random":
        found, used = exercises.feels_random(inputs), ["made_up"]
    elif inputs.view == "regression":
        found, used = exercises.regression(inputs, p_kill), ["p_kill"]
    else:
        found = answer.page(trial, inputs, p_kill)
        used = ["run", "guess_first", "pilots", "runs", *([] if inputs.run else ["shots", "p_kill", "targets"])]
    idle = [name for name in Inputs.controls() if name not in ("view", *used)]
    return replace(found, idle=idle, chosen={"p_kill": p_kill})


def _usual_p_kill(trial: "Trial") -> float:
    """What Blue's shots most often have, for a start. The page always says which P_kill it used."""
    usual = trial.shots["p_kill"][trial.shots["side"] == "blue"].value_counts(normalize=True)
    if len(usual) and usual.iloc[0] > 0.3:
        return float(usual.index[0])
    blue = trial.settings.blue
    return next((p for p in (*blue.weapons.values(), blue.p_kill, trial.p_kill) if p is not None), 0.5)


def briefing(trial: "Trial") -> list[Page]:
    """Blue's unluckiest run, as its crews would be shown it."""
    blue = trial.luck[(trial.luck["side"] == "blue") & ~trial.luck["run"].isin(trial.in_progress)]
    if not blue["p_unlucky"].count():
        return []
    run = str(blue["run"].iloc[blue["p_unlucky"].argmin()])
    found = page(trial, Inputs(run=run))
    if (scored := int(blue["p_unlucky"].count())) > 1:
        chance = roughly(float(in_any_run(float(blue["p_unlucky"].min()), scored)))
        picked = f" It is the worst of {scored:,} runs: in so many like it, one this bad is {chance} likely."
        found = replace(found, lead=[found.lead, picked])
    return [replace(found, headline=[f"Blue's worst result against P_kill was {run_name(run)}. ", found.headline])]
