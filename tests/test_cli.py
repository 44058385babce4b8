import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hotwash_dashboards.cli import commands


def hotwash(*arguments, code=0):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def as_json(*arguments):
    return json.loads(hotwash(*arguments, "--format", "json").stdout)


def as_csv(*arguments):
    return list(csv.DictReader(io.StringIO(hotwash(*arguments, "--format", "csv").stdout)))


def test_luck(worked, worked_luck):
    assert as_json("luck", worked) == worked_luck
    table = hotwash("luck", worked).stdout
    assert all(row["run"] in table for row in worked_luck)


@pytest.mark.parametrize("command", ["luck", "odds", "streak"])
def test_csv_and_json_agree(command):
    texts = [{key: "" if value is None else str(value) for key, value in row.items()} for row in as_json(command)]
    assert as_csv(command) == texts != []


def test_odds():
    options = "odds", "--p-kill", "60%", "--p-intercept", "0.8", "--targets", 6
    assert as_json(*options)[-1] == pytest.approx({"missiles": 16, "targets": 6, "p_success": 0.8626138073})
    assert "86.26%" in hotwash(*options).stdout


def test_streak():
    assert as_json("streak", "--length", 3, "--p-kill", 0.75)[0]["p_in_run"] == pytest.approx(0.1600591538)
    assert all(text in hotwash("streak").stdout for text in ("6.25%", "39.50%", "99.34%"))


def test_a_log_with_no_shots(write_log):
    log = write_log("run,outcome")
    assert as_json("luck", log) == []
    assert "No runs" in hotwash("luck", log).stdout
    assert hotwash("luck", log, "--format", "csv").stdout.startswith("run,side,shots")


def test_a_hit_or_miss_log_never_blames_the_dice(write_log):
    said = hotwash("luck", write_log("run,outcome", *["1,miss"] * 9), "--p-kill", 0.7).stdout
    assert "fewer kills" in said and "lucky" not in said


def test_a_users_text_stays_text(write_log):
    options = "luck", write_log("run,outcome", "=1+1,kill", "a\x1b[2J,miss"), "--p-kill", 0.5
    assert as_csv(*options)[0]["run"] == "'=1+1"
    assert "a\\x1b[2J" in hotwash(*options).stdout


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("luck gone.csv", "gone.csv"),
        ("serve gone.csv --no-browser", "gone.csv"),
        ("luck --p-kill 1.5", "probability"),
        ("luck --format xml", "xml"),
        ("odds --p-kill nan", "nan"),
        ("odds --missiles 1001", "1,000"),
        ("odds --p-kill-low 0.4", "range"),
        ("odds --p-kill-low 0.6 --p-kill-high 0.4", "range"),
        ("streak --length 17", "17"),
        ("streak --shots -1", "-1"),
    ],
)
def test_bad_input_exits_2(command, word):
    result = hotwash(*command.split(), code=2)
    assert word in result.stderr and not result.stdout


@pytest.mark.parametrize(
    ("command", "boards", "unused"),
    [
        ("--help", set(), {"numpy", "pydantic", "tabulate", "hotwash.dice"}),
        ("odds", {"odds"}, set()),
        ("streak", {"streaks"}, {"tabulate"}),
    ],
)
def test_a_quick_command_loads_only_what_it_uses(command, boards, unused):
    script = (
        "import sys; from hotwash_dashboards.cli import commands; "
        "commands(standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", script, command], capture_output=True, check=True)
    loaded = set(result.stderr.decode().split())
    assert {name.split(".")[2] for name in loaded if name.startswith("hotwash_dashboards.boards.")} == boards
    assert not loaded & {
        *unused,
        *("pandas", "scipy", "plotly", "jinja2", "openpyxl", "xlsxwriter", "chardet", "clevercsv", "sqlite3"),
        *("voila", "ipywidgets", "hotwash.trial", "hotwash.studies", "hotwash_dashboards.room"),
    }


def test_a_real_process_exits_2_with_no_traceback(write_log):
    command = [sys.executable, "-m", "hotwash_dashboards", "luck", write_log("run,outcome", "1,kill")]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stdout) == (2, "")
    assert "row 2" in result.stderr and "Traceback" not in result.stderr
