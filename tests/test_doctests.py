"""The examples in the engine's docstrings and in the manual."""

import doctest
import pkgutil
import shlex
import shutil
import sys
from importlib import import_module

import pytest
from click.testing import CliRunner

import hotwash
import manual
from browser import harness
from hotwash.trial.demo import DEMO
from hotwash.trial.desk import Desk
from hotwash_dashboards import boards
from hotwash_dashboards.cli import commands
from hotwash_dashboards.room.notebooks import notebooks
from hotwash_dashboards.room.session import Session, opening
from trial.test_tacview import FIGHT, fired, xml


def test_the_engines_examples():
    modules = pkgutil.walk_packages(hotwash.__path__, "hotwash.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def is_example(block):
    return block.file or block.language == "python" or (block.language == "sh" and command_lines(block))


def command_lines(block):
    return [line for line in block.text.splitlines() if line.startswith("hotwash ")]


def run_command(line):
    arguments = shlex.split(line, comments=True)[1:]
    if arguments[0] in ("serve", "lab"):
        with harness.Server(harness.hotwash(*arguments)) as server:
            assert harness.status(server.url) == 200, line
    else:
        result = CliRunner().invoke(commands, arguments, catch_exceptions=False)
        assert result.exit_code == (2 if "# refused" in line else 0), f"{line}\n{result.output}"


def run_python(source, names):
    if ">>>" in source:
        examples = doctest.DocTestParser().get_doctest(source, names, "the manual", None, 0)
        assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
        names.update(examples.globs)
    else:
        exec(source, names)


@pytest.mark.parametrize(
    "page", [page for page in manual.PAGES if any(map(is_example, manual.blocks(page)))], ids=lambda page: page.name
)
def test_a_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DEMO, "my-trial")
    shutil.copytree(DEMO, ".", ignore=shutil.ignore_patterns("shots.csv", "trial.toml"), dirs_exist_ok=True)
    for name, flight_log in {"run1.xml": FIGHT, "run2.xml": xml(fired(20))}.items():
        (tmp_path / name).write_text(flight_log, encoding="utf-8")
    names = {"hotwash": hotwash}
    for block in filter(is_example, manual.blocks(page)):
        if block.file:
            (tmp_path / block.file).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            run_python(block.text, names)
        else:
            for line in command_lines(block):
                run_command(line)


def samples(language):
    return [block.text for page in manual.PAGES for block in manual.blocks(page) if block.language == language]


@pytest.mark.parametrize("log", [text for text in samples("csv") if text.startswith("run,")])
def test_a_sample_log_is_scored(log, write_log):
    assert hotwash.open_trial(write_log(*log.splitlines()), p_kill=0.5).luck["p_unlucky"].notna().all()


@pytest.mark.parametrize("toml", samples("toml"))
def test_sample_settings_are_read(toml, tmp_path):
    (tmp_path / "trial.toml").write_text(toml, encoding="utf-8")
    assert hotwash.open_trial(tmp_path).settings.model_fields_set


def test_the_example_board_is_one_module_one_line_and_a_notebook(tmp_path, monkeypatch):
    page = manual.DOCS / "architecture.md"
    (module,) = (block for block in manual.blocks(page) if block.file)
    (line,) = (code for code in manual.prose(page).split("`") if code.startswith("Board("))
    (tmp_path / module.file).write_text(module.text, encoding="utf-8")
    monkeypatch.setattr(boards, "__path__", [*boards.__path__, str(tmp_path)])
    board, before = eval(line, vars(boards)), boards.BOARDS
    for name, loaded in list(sys.modules.items()):
        if name.startswith("hotwash_dashboards.") and vars(loaded).get("BOARDS") is before:
            monkeypatch.setattr(loaded, "BOARDS", (*before, board))

    html = Session(Desk.alone()).dispatch([opening(f"board={board.name}&p_kill=60%25")])["html"]
    assert "A pair kills 84% of the time." in html and 'type="range"' in html
    assert f"{board.name}.ipynb" in notebooks()
