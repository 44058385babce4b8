"""What the views share: a network with the user's choices, and the words for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hotwash.studies.drivers import Drivers
from hotwash.studies.network import Estimate
from hotwash.trial.studies.drivers_choices import Choices
from hotwash.trial.study import Study
from hotwash_dashboards.boards.names import told_apart
from hotwash_dashboards.page import Method
from hotwash_dashboards.wording import percent


@dataclass(frozen=True)
class Showing:
    study: Study
    found: Drivers
    choices: Choices
    live: bool = True
    """False on paper and in the terminal, where there is nothing to press."""

    @cached_property
    def short(self) -> dict[str, str]:
        """Names for a sentence."""
        return dict(zip(self.found.names, told_apart(self.found.names, 28), strict=True))

    @property
    def outcome(self) -> str:
        return self.short[self.found.plan.outcome]

    @property
    def goal(self) -> str:
        """The outcome's state that counts as success: by default yes, or else the last."""
        name = self.found.plan.outcome
        return self.found.variables[name].states[self.found.state(name, self.choices.goal) if self.choices.goal else -1]

    @property
    def caution(self) -> str:
        if self.found.validation[self.found.plan.outcome].beats_guessing:
            return ""
        return f"The network calls {self.outcome} no better than guessing."

    def assumes(self, usually: str) -> str:
        return usually if self.found.plan.tiers else "With no tiers set, arrows may point the wrong way"

    def method(self, paragraphs: Sequence[str], python: str) -> Method:
        plan = self.found.plan
        given = {
            "outcome": plan.outcome,
            "option": plan.option or self.choices.option,
            "learner": plan.learner,
            "tiers": plan.tiers,
            "bins": plan.bins,
            "leave_out": self.choices.leave_out,
        }
        needed = ("tiers",) if self.study.synthetic else ()
        arguments = [] if self.study.synthetic else [repr(self.study.name)]
        arguments += [f"{name}={value!r}" for name, value in given.items() if value or name in needed]
        return Method(paragraphs, f"found = hotwash.find_drivers({', '.join(arguments)})\nfound.{python}")


def interval(found: Estimate) -> str:
    return f"{percent(found.low, 1)} to {percent(found.high, 1)}"
