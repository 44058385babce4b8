"""Following a trial's files and making entries, through the room's dispatcher."""

import html
import os
import re

import pytest

import hotwash
from hotwash.trial.desk import Desk, lay
from hotwash_dashboards.room.session import Session, opening

TOML = '[blue]\np_kill = 0.5\ncovers = "end-game"\n'


def headline(frame):
    return html.unescape(re.sub("<.*?>", "", re.search("<h1.*?</h1>", frame["html"])[0]))


def enter(session, kind, **values):
    return session.dispatch([{"kind": "record", "entry": {"kind": kind}, "values": values}])


def do(session, action, upload=None, **values):
    return session.dispatch([{"kind": "do", "action": action, "values": values}], upload)


def append(path, text):
    with path.open("a") as file:
        file.write(text)


@pytest.fixture
def tabs(tmp_path_factory, tmp_path):
    """Open a trial, and give a function that opens another tab on it."""

    def serve(path, p_kill=None, **options):
        shared = tmp_path_factory.mktemp("shared")
        lay(shared, path, p_kill, tmp_path)

        def tab():
            session = Session(Desk(shared), **options)
            session.dispatch([opening("")])
            return session

        return tab

    return serve


def test_a_growing_logs_newest_run_has_no_verdict_in_any_tab_until_it_is_closed(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    tab = tabs(folder)
    first = tab()
    assert first.follow() is None
    append(folder / "shots.csv", "2,miss\n" * 8)
    frame = first.follow()
    assert headline(frame).startswith("Run 1:") and "in progress" in frame["html"]
    assert "very unlucky" not in frame["html"]
    late = tab()
    assert headline(late.dispatch([opening("run=2")])) == "Run 2 is in progress."
    assert headline(late.dispatch([opening("view=trial")])).startswith("1 run:")
    assert "very unlucky" in headline(do(first, "close"))
    assert headline(late.follow()).startswith("2 runs:")


def test_a_later_run_ends_the_one_before_and_the_presenter_stays_put(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    session = tabs(folder)()
    append(folder / "shots.csv", "2,miss\n3,miss\n")
    assert headline(session.follow()).startswith("Run 1:")
    assert session.desk.trial.in_progress == ["3"]


def test_half_a_line_is_not_a_row_until_its_end_is_written(write_log, tabs):
    log = write_log("run,outcome,p_kill", "1,kill,0.5")
    session = tabs(log)()
    append(log, "1,miss,0.6")
    assert "not read yet" in session.follow()["html"]
    assert len(session.desk.trial.shots) == 1
    append(log, "5\n")
    session.follow()
    assert session.desk.trial.shots["p_kill"].tolist() == [0.5, 0.65]


def test_a_finished_file_needs_no_last_line_end(tmp_path, tabs):
    log = tmp_path / "shots.csv"
    log.write_text("run,outcome\n1,kill\n1,miss")
    os.utime(log, (0, 0))
    trial = tabs(log, 0.5)().desk.trial
    assert (len(trial.shots), trial.in_progress) == (2, [])


def test_a_file_that_turns_bad_leaves_the_last_good_result_under_a_banner(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    session = tabs(folder)()
    write_log("run,outcome", "1,banana")
    frame = session.follow()
    assert headline(frame).startswith("Run 1:") and "Not updated since" in frame["html"] and "banana" in frame["html"]
    assert session.follow() is None
    write_log("run,outcome", "1,kill", toml='marking = "NEW"\n' + TOML)
    frame = session.follow()
    assert "Not updated" not in frame["html"] and "NEW" in frame["html"]


def test_the_first_entry_keeps_a_lone_log_as_a_trial_for_every_tab(write_log, tabs, tmp_path):
    log = write_log("run,outcome", "1,kill")
    tab = tabs(log, 0.5)
    first, second = tab(), tab()
    assert "folder" in enter(first, "run", blue="KM")["reply"]["error"]
    assert "Z" in enter(first, "run", blue="KZ", keep_in="kept")["reply"]["error"]
    assert not (tmp_path / "kept").exists()
    assert headline(enter(first, "run", blue="KMMNK", keep_in="kept")).startswith("Run 2:")
    second.follow()
    luck = hotwash.run_luck(hotwash.read_log(tmp_path / "kept"))
    assert luck.equals(second.desk.trial.luck)
    assert luck[["run", "shots", "rolls", "kills"]].values.tolist() == [["1", 1, 1, 1], ["2", 5, 4, 2]]


def test_a_folder_with_files_in_it_is_never_taken_over(tabs, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "not empty" in enter(tabs(None)(), "run", blue="K", keep_in=str(tmp_path))["reply"]["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_pasted_cells_replace_the_demo_and_its_marking(tabs):
    session = tabs(None)()
    frame = do(session, "open", cells="Run\tResult\nA\thit\nA\tmissed", p_kill="60%", keep_in="real")
    assert frame["reply"] == {"error": ""} and "MARKING NOT SET" in frame["html"]
    assert session.desk.trial.luck[["run", "rolls", "expected"]].values.tolist() == [["A", 2, 1.2]]


def test_a_faulty_file_is_refused_whole_and_nothing_is_lost(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    session = tabs(folder)()
    error = do(session, "open", b"run,outcome\n1,banana\n,kill\n", file="day2.csv")["reply"]["error"]
    assert "row 2" in error and "row 3" in error
    assert not list(folder.glob("opened/*")) and len(session.desk.trial.shots) == 1
    do(session, "open", b"run,outcome\n1,miss\n", file="../day2.csv")
    assert session.desk.trial.runs.index.tolist() == ["1 (shots.csv)", "1 (opened/day2.csv)"]


def test_a_public_server_takes_no_file(tabs):
    frame = do(tabs(None, public=True)(), "open", b"run,outcome\n", file="a.csv", keep_in="x")
    assert "public server" in frame["reply"]["error"] and "Open a log" not in frame["html"]


def test_unknown_shots_are_settled_in_bulk(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", "1,unknown", "2,unknown", "2,unknown", toml=TOML)
    session = tabs(folder)()
    assert "reason" in enter(session, "settle", run="2", outcome="miss")["reply"]["error"]
    enter(session, "settle", run="2", outcome="miss", reason="seen on the replay")
    enter(session, "settle", run="", outcome="no-intercept", reason="seen on the replay")
    assert hotwash.read_log(folder)["outcome"].tolist() == ["kill", "no-intercept", "miss", "miss"]


def test_the_room_asks_once_what_p_kill_covers(write_log, tabs):
    folder = write_log("run,outcome", *["1,miss"] * 4, toml="[blue]\np_kill = 0.8\n")
    session = tabs(folder)()
    assert "Every miss was a roll" in session.dispatch([])["html"]
    frame = enter(session, "covers", side="blue", covers="end-game", p_intercept="50%")
    assert "Every miss was a roll" not in frame["html"] and "dice were unlucky" in headline(frame)
    assert hotwash.run_luck(hotwash.read_log(folder))["p_unlucky"][0] == pytest.approx(0.6**4)
