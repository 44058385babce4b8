"""The notebooks: one for each board, and one for the whole room. They only launch.

`python -m hotwash_dashboards.room.notebooks dashboards` writes any that the repository lacks.
"""

import json
import sys
from pathlib import Path
from typing import Any

from hotwash_dashboards.boards import BOARDS

ROOM = "room.ipynb"


def _notebook(text: str, call: str) -> str:
    cells: list[dict[str, Any]] = [
        {"cell_type": "markdown", "id": "about", "metadata": {}, "source": text},
        {
            "cell_type": "code",
            "execution_count": None,
            "id": "board",
            "metadata": {},
            "outputs": [],
            "source": f"from hotwash_dashboards import show\n\n{call}",
        },
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return (
        json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}, indent=1)
        + "\n"
    )


def notebooks() -> dict[str, str]:
    how = 'Run the cell below. To show another trial, add `trial="path/to/it"`.'
    boards = {
        f"{board.name}.ipynb": _notebook(f"**{board.title}.** {board.question} {how}", f'show("{board.name}")')
        for board in BOARDS
    }
    return {ROOM: _notebook(f"**The room**, with every board. {how}", "show()"), **boards}


def write_missing(folder: Path) -> None:
    """A notebook that is already there may hold the user's work, and is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in notebooks().items():
        if not (folder / name).exists():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_missing(Path(sys.argv[1]))
