"""The forms by which the choices are changed."""

from collections.abc import Sequence
from dataclasses import replace

from hotwash.trial.studies.drivers.choices import NO_OPTION, Choices
from hotwash_dashboards.page import Field, Form, Set
from hotwash_dashboards.wording import clipped, listed

ASKED = dict.fromkeys(("given", "about", "state"))
"""A what-if, cleared, since its states may not outlast a change."""
_BINS = "Bins: a column a line, with the edges between its bins, as in Range: 20 40 60"


def everything(choices: Choices, columns: Sequence[str]) -> Set:
    names = [(name, name) for name in columns]
    fields = [
        Field("outcome", "Outcome", value=choices.outcome, hint="by its name", options=names),
        Field("goal", "Its state that is success", value=choices.goal, hint="yes"),
        Field("option", "Option", value=choices.option, hint="by its name", options=[*names, (NO_OPTION, "")]),
        Field(
            "tiers",
            "Tiers: a line each, earliest first, with commas between columns",
            "lines",
            choices.text("tiers"),
            wide=True,
        ),
        Field("bins", _BINS, "lines", choices.text("bins"), wide=True),
        Field("leave_out", "Columns to leave out", value=choices.text("leave_out"), wide=True),
    ]
    note = clipped(f"Columns: {', '.join(columns)}", 300) if columns else ""
    return Set(ASKED, form=Form("How to learn the network", fields, "Learn", note))


def bins(choices: Choices, name: str, edges: tuple[float, ...]) -> Set:
    text = replace(choices, bins=tuple(({name: edges} | dict(choices.bins)).items())).text("bins")
    note = "A value on an edge goes in the bin above. Delete a line to have its bins chosen for you."
    return Set(ASKED, form=Form("Set the bins", [Field("bins", _BINS, "lines", text, wide=True)], "Learn", note))


def weights(choices: Choices, weighable: Sequence[str]) -> Set:
    field = Field("weights", "A column a line, as in Losses: -20", "lines", choices.text("weights"), wide=True)
    note = f"Points for each unit or yes: above 0 for a gain, below 0 for a loss. You can weigh {listed(weighable)}."
    return Set({}, form=Form("Set the weights", [field], "Rank", note))
