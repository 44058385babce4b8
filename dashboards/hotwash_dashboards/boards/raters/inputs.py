"""The inputs that the views of Raters share."""

from typing import Annotated, Literal

from hotwash.studies.rater_scores import Rater
from hotwash_dashboards.inputs import BoardInputs, Control
from hotwash_dashboards.wording import clipped

_VIEWS = [(view, view.title()) for view in ("biases", "result", "effects", "worksheet")]
_RULES = [("ours", "Hotwash's"), ("published", "As published")]
Measure = Literal["overall", "consistency", "consistency_impact", "accuracy", "accuracy_impact"]


class Inputs(BoardInputs):
    view: Annotated[Literal["biases", "result", "effects", "worksheet"], Control("View", "choice", _VIEWS)] = "biases"
    by: Annotated[Literal["scale", "group"], Control("Of", "pick", [("scale", "Scale"), ("group", "Group")])] = "scale"
    names: Annotated[Literal["no", "yes"], Control("Show", "pick", [("no", "Codes"), ("yes", "Names")])] = "no"
    rules: Annotated[Literal["ours", "published"], Control("Rules", "pick", _RULES)] = "ours"
    rater: str | None = None
    """The code of the rater whose strip is shown."""
    bias: Literal["performance", "anchoring", "confirmation", "contrast"] | None = None
    measure: Measure | None = None
    assessor: str | None = None
    """Who is filling in the worksheet. A new rater's `scale` and `group` come with the name."""
    scale: str = "7-point"
    group: str = ""
    item: str | None = None

    def called(self, rater: Rater) -> str:
        return clipped(rater.sheet.name) if self.names == "yes" else rater.code
