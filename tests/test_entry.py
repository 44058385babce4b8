"""Following a trial's files and making entries, through the room's dispatcher."""

import hashlib
import html
import os
import re

import pytest

import hotwash
from hotwash.trial.desk import Desk, lay
from hotwash_dashboards.export import tables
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
    assert headline(late.dispatch([opening("view=trial")])).startswith("1 finished run:")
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


def test_one_corrected_miss_says_nothing_of_a_hit_miss_logs_other_misses(write_log, tabs):
    folder = write_log("run,outcome", "1,miss", *["2,miss"] * 6, toml="[blue]\np_kill = 0.5\n")
    session = tabs(folder)()
    shots = [session.desk.trial.shot_ref(0).model_dump()]
    frame = enter(session, "correct-shots", shots=shots, outcome="no-intercept", reason="fell short")
    assert headline(frame).startswith("Run 2, Blue. Fewer kills") and session.desk.trial.intercept_rate is None
    (folder / "export.csv").write_text(tables.csv(session.desk.trial), encoding="utf-8")
    assert not hotwash.open_trial(folder / "export.csv").side("2", "blue").dice_known
    enter(session, "covers", side="blue", covers="end-game", p_intercept="50%")
    assert session.desk.trial.side("2", "blue").luck.p_unlucky == pytest.approx(0.75**6)


def test_a_log_shows_arrival_once_settled_so_and_still_does_after_an_exclusion(write_log, tabs):
    for first in ("unknown", "no-intercept"):
        folder = write_log("run,outcome", f"1,{first}", "2,miss", toml="[blue]\np_kill = 0.5\n")
        (folder / "journal.sqlite").unlink(missing_ok=True)
        session = tabs(folder)()
        if first == "unknown":
            enter(session, "settle", run="", outcome="no-intercept", reason="replay")
        else:
            enter(session, "exclude-run", run=session.desk.trial.run_ref("1").model_dump(), reason="a rehearsal")
        assert session.desk.trial.side("2", "blue").dice_known
    frame = enter(session, "exclude-run", run=session.desk.trial.run_ref("2").model_dump(), reason="a rehearsal")
    assert headline(frame) == "Every run is excluded."


def test_no_losses_are_claimed_for_a_log_without_red(write_log, tabs):
    session = tabs(write_log("run,outcome", "1,kill", toml=TOML))()
    frame = enter(session, "run", blue="M", red="K", red_p_kill="0.5")
    assert "lost 1" in frame["html"] and "lost 0" not in frame["html"]
    assert headline(session.dispatch([opening("run=1&side=red")])) == "Run 1: Red's shots are not logged."


def test_the_presenter_stays_on_a_run_as_another_log_takes_and_gives_up_its_name(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    session = tabs(folder)()
    enter(session, "run", blue="KM")
    enter(session, "run", blue="MM")
    session.dispatch([opening("run=2")])
    append(folder / "shots.csv", "2,miss\n")
    frame = session.follow()
    assert headline(frame).startswith("Run 2 (typed):") and "Newest" in frame["html"]
    write_log("run,outcome", "1,kill", toml=TOML)
    assert headline(session.follow()).startswith("Run 2:")


def test_an_export_gives_the_hashes_of_what_was_read(write_log, tabs):
    folder = write_log("run,outcome", "1,kill", toml=TOML)
    session = tabs(folder)()
    enter(session, "run", blue="K")
    read = [hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in ("trial.toml", "journal.sqlite")]
    enter(tabs(folder)(), "run", blue="M")
    append(folder / "trial.toml", "misspelt = 1\n")
    do(session, "export", what="html", anonymise="yes")
    assert all(digest.encode() in session.downloads[0][1] for digest in read)


def test_a_run_says_which_of_its_entries_have_gone_stale(write_log, tabs):
    session = tabs(write_log("run,outcome", "1,miss", toml=TOML))()
    trial = session.desk.trial
    enter(session, "lesson", run=trial.run_ref("1").model_dump(), lesson="Shoot closer")
    enter(session, "correct-shots", shots=[trial.shot_ref(0).model_dump()], outcome="kill", reason="replay")
    write_log("run,outcome", "1,wasted", toml=TOML)
    shown = session.follow()["html"]
    assert "before the log changed: Shoot closer" in shown and "Stale correction, not applied" in shown


def test_the_whole_trial_claims_nothing_while_its_only_run_is_in_progress(write_log, tabs):
    log = write_log("run,outcome")
    session = tabs(log, 0.5)()
    append(log, "1,miss\n")
    session.follow()
    assert headline(session.dispatch([opening("view=trial")])) == "No run has finished yet."


def test_a_tallys_shots_are_not_passed_off_as_in_order(write_log, tabs):
    session = tabs(write_log("run,shots,kills", "1,4,2"), 0.5)()
    assert "not in the order fired" in session.dispatch([opening("view=shots")])["html"]


def test_settling_finds_each_shot_of_interleaved_runs_and_sequences(write_log, tabs):
    folder = write_log("run,sequence", "1,KUU", "2,UK", "1,NU", toml=TOML)
    session = tabs(folder)()
    enter(session, "settle", run="1", outcome="miss", reason="replay")
    assert "".join(each[0] for each in hotwash.read_log(folder)["outcome"]) == "kmmnmuk"


def test_numbered_runs_are_listed_by_number_however_they_came_in(write_log, tabs):
    folder = write_log("run,outcome", "2,kill", "1,kill", toml=TOML)
    tab = tabs(folder)
    session = tab()
    enter(session, "run", blue="KM")
    append(folder / "shots.csv", "5,miss\n10,kill\n")
    session.follow()
    do(session, "close")
    assert headline(do(session, "open", cells="run\toutcome\n4\tmiss\n4\tmiss")).startswith("Run 4:")
    assert session.desk.trial.runs.index.tolist() == ["2", "1", "3", "4", "5", "10"]
    assert headline(tab().dispatch([opening("")])).startswith("Run 10:")
    enter(session, "run", blue="K", run="spare")
    assert session.desk.trial.runs.index.tolist() == ["2", "1", "5", "10", "4", "3", "spare"]


@pytest.mark.parametrize("shots", ["KMMN Short: KM", "kmmn; Short: KM", "KM MN Short: K", "Long: KMMN Short: KM"])
def test_shots_are_never_swallowed_by_a_weapons_name(write_log, shots):
    folder = write_log("run,outcome", toml=TOML + 'weapons = { "MK Two" = 0.7 }\n')
    with pytest.raises(hotwash.HotwashError, match="Put a comma"):
        hotwash.add_run(folder, shots)
    hotwash.add_run(folder, "KM, mk two: M, MK 82: M, Meteor: K")
    assert hotwash.read_log(folder)["p_kill"].tolist() == [0.5, 0.5, 0.7, 0.5, 0.5]


@pytest.mark.parametrize(
    ("shots", "said"), [("Shrot: KM", 'the weapon "Shrot" has no P_kill'), ("Short: KX", '"KX" has the letter X')]
)
def test_a_typed_run_is_refused_for_what_was_typed_and_not_by_row(write_log, shots, said):
    folder = write_log("run,outcome", toml="[blue]\nweapons = { Short = 0.7 }\n")
    with pytest.raises(hotwash.HotwashError, match=f"^{said}"):
        hotwash.add_run(folder, shots)


def test_settling_starts_on_the_run_that_is_shown(write_log, tabs):
    session = tabs(write_log("run,outcome", "1,unknown", "2,unknown", toml=TOML))()
    form = html.unescape(session.dispatch([opening("run=2")])["html"])
    assert re.search(r"<option[^>]* selected[^>]*>The 1 in run 2<", form)


def test_the_whole_trial_names_the_log_that_hides_no_intercepts_and_still_counts_rolls(write_log, tabs):
    rows = ("1,blue,kill,0.5", "1,blue,no-intercept,0.5", "1,blue,miss,0.5", "1,red,no-intercept,0.5")
    session = tabs(write_log("run,side,outcome,p_kill", *rows, toml=""))()
    enter(session, "run", red="M", red_p_kill="0.5")
    shown = html.unescape(session.dispatch([opening("view=trial&side=blue")])["html"])
    assert "In the typed runs, Red's misses may hide" in shown
    assert ">Rolls<" in shown and "the fewer the rolls" in shown
    enter(session, "run", blue="M", p_kill="0.5")
    assert "1 kill from 3 rolls" in session.dispatch([opening("run=1")])["html"]
