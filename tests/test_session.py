import json
from pathlib import Path

import pytest

from hotwash.trial.desk import Desk
from hotwash_dashboards.boards import BOARDS, odds
from hotwash_dashboards.room.notebooks import notebooks, write_missing
from hotwash_dashboards.room.session import Session, opening

REFUSED = 'class="refused"'


def send(session, board=None, **inputs):
    return session.dispatch([{"kind": "set", "board": board, "inputs": inputs}])


@pytest.fixture
def session():
    return Session(Desk.alone())


def test_each_board_keeps_its_inputs(session):
    first = send(session, "odds", p_kill="60%", targets="6")
    assert "98.09%" in first["html"]
    for board in BOARDS:
        frame = send(session, board.name)
        while "aria-busy" in frame["html"]:
            frame = session.follow()
        assert frame["figures"] and REFUSED not in frame["html"]
    assert send(session, "odds") == first


@pytest.mark.parametrize(
    ("board", "name", "bad", "good"),
    [
        ("odds", "p_kill", "banana", "0.5"),
        ("streaks", "length", "17", "4"),
        ("runs", "run", "banana", "3"),
        ("runs", "tactic", "banana", "Wall"),
        ("regions", "run", "banana", ""),
    ],
)
def test_a_slip_replaces_the_result_until_it_is_mended(session, board, name, bad, good):
    frame = send(session, board, **{name: bad})
    assert REFUSED in frame["html"] and bad in frame["html"] and not frame["figures"]
    assert "fault of its own" not in frame["html"]
    assert send(session, **{name: good})["figures"]


def test_an_unknown_board_or_input_is_named_and_does_not_stick(session):
    assert "banana" in send(session, "banana")["html"]
    assert "banana" in send(session, "odds", banana="1")["html"]
    assert send(session, p_kill="0.6")["figures"]


def test_a_fault_in_a_board_s_controls_is_shown_and_can_be_left(session, monkeypatch):
    monkeypatch.setattr(odds.Inputs, "shown", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in send(session, "odds")["html"]
    assert send(session, "streaks")["figures"]


def test_a_smaller_table_forgets_the_picked_cell(session):
    send(session, "odds", picked_missiles=16, picked_targets=8)
    assert REFUSED not in send(session, missiles="4")["html"]


def test_a_fault_is_shown_and_logged(session, monkeypatch, caplog):
    monkeypatch.setattr(odds, "page", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in send(session, "odds")["html"]
    assert "ZeroDivisionError" in caplog.text


def test_a_bad_log_is_explained(write_log):
    log = write_log("run,outcome", "1,banana")
    assert "banana" in Session(Desk.alone(log)).dispatch([opening("")])["html"]


def test_a_users_text_stays_text(write_log):
    rows = [f"<u>1,{end},<u>{at},<u>t,<u>{at}" for at, end in enumerate(["kill", "miss"])]
    trial = write_log("run,outcome,weapon,tactic,<u>c", *rows, toml='title = "<u>T"\nmarking = "<u>M"')
    session = Session(Desk.alone(trial, 0.5))
    frames = [send(session, view=view) for view in ("run", "shots", "trial")]
    for frame in [*frames, send(session, "regions", run="<u>1")]:
        assert "&lt;u&gt;" in frame["html"] and frame["figures"]
        assert "<u>" not in json.dumps(frame)


def test_the_marking(worked):
    assert "SYNTHETIC" in Session(Desk.alone()).dispatch([opening("")])["html"]
    assert "MARKING NOT SET" in Session(Desk.alone(worked)).dispatch([opening("")])["html"]
    assert "Public server" in Session(Desk.alone(), public=True).dispatch([opening("")])["html"]


def test_the_committed_notebooks_are_the_generated_ones():
    folder = Path(__file__).parents[1] / "dashboards"
    assert {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")} == notebooks()


def test_a_users_notebook_is_left_alone(tmp_path):
    (tmp_path / "odds.ipynb").write_text("mine")
    write_missing(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == notebooks() | {"odds.ipynb": "mine"}
