"""The Python that reads a study's files, for "How is this worked out?"."""

from hotwash.trial.demo import DEMO
from hotwash.trial.study import Study


def study_call(function: str, *arguments: Study | str) -> str:
    """A call of `hotwash.function`, to be run in the trial's folder, or anywhere for the demo."""
    in_demo = any(isinstance(each, Study) and each.path.parent == DEMO for each in arguments)
    given = [each if isinstance(each, str) else "DEMO / " * in_demo + repr(each.name) for each in arguments]
    return "from hotwash.trial.demo import DEMO\n" * in_demo + f"hotwash.{function}({', '.join(given)})"
