"""The inputs of How unlucky?"""

from typing import Annotated, Literal

from hotwash import limits
from hotwash_dashboards.boards.phrases import run_options
from hotwash_dashboards.inputs import BoardInputs, Control, Probability, between

_VIEWS = (("shots", "My shots"), ("random", "Feels random"), ("regression", "Best and worst"))
AFRESH = ("guess", "again")


class Inputs(BoardInputs):
    view: Annotated[Literal["shots", "random", "regression"], Control("View", "choice", _VIEWS, ("again",))] = "shots"
    run: Annotated[str | None, Control("From run", "pick", run_options, (*AFRESH, "shooter", "side"))] = None
    shots: Annotated[str, Control("Shots", "sequence", resets=AFRESH)] = ""
    made_up: Annotated[str, Control("Sequence", "sequence")] = ""
    p_kill: Annotated[Probability | None, Control("P_kill", "slider", resets=AFRESH)] = None
    targets: Annotated[int | None, between(1, limits.ROLLS), Control("Targets", "number", resets=AFRESH)] = None
    pilots: Annotated[int, between(1, 1000), Control("Pilots", "number")] = 12
    runs: Annotated[int, between(1, 1000), Control("Runs each", "number")] = 6
    guess_first: Annotated[
        Literal["no", "yes"], Control("Guess first", "choice", (("no", "No"), ("yes", "Yes")), AFRESH)
    ] = "no"
    side: Literal["blue", "red"] | None = None
    shooter: str | None = None
    guess: Annotated[int | None, between(1, 10**9)] = None
    """The N of "1 run in N"."""
    again: Annotated[int, between(0, 1000)] = 0
    """How many times the dice have been rolled again."""
    seed: Annotated[int, between(0, 10**9)] = 0
