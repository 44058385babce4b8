import json
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def worked():
    return DATA / "worked.csv"


@pytest.fixture(scope="session")
def worked_luck():
    rows = json.loads((DATA / "worked.expected.json").read_text(encoding="utf-8"))
    return [
        {name: pytest.approx(value, rel=1e-9) if isinstance(value, float) else value for name, value in row.items()}
        for row in rows
    ]


@pytest.fixture
def write_log(tmp_path):
    """Write a log from its lines. Gives its path, or with `toml` the trial's folder."""

    def write(*lines, toml=None, name="shots.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        if toml is None:
            return tmp_path / name
        (tmp_path / "trial.toml").write_text(toml, encoding="utf-8")
        return tmp_path

    return write
