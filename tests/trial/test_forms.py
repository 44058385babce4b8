"""The shorter forms of a log, and the settings that say how logs are read."""

import re

import pytest
from click.testing import CliRunner
from pandas.testing import assert_frame_equal

from hotwash import HotwashError, open_trial, read_log, run_luck
from hotwash_dashboards.cli import commands

SHOTS = ["run,outcome", "1,kill", "1,miss", "1,miss", "1,no-intercept", "1,kill", "2,miss"]
SEQUENCE = ["run,sequence", "1,km m", "2,M", "1,NK"]
TALLY = ["run,shots,rolls,kills", "1,5,4,2", "2,1,,0"]
STREAK = ["longest_miss_streak", "p_streak"]


def test_the_three_forms_agree_but_a_tally_has_no_streaks(write_log):
    shots, sequence, tally = (run_luck(read_log(write_log(*form)), 0.6) for form in (SHOTS, SEQUENCE, TALLY))
    assert_frame_equal(sequence, shots)
    assert_frame_equal(tally.drop(columns=STREAK), shots.drop(columns=STREAK))
    assert tally[STREAK].isna().all(axis=None)


@pytest.mark.parametrize("step", [1, -1])
def test_a_cleared_tally_does_not_depend_on_its_rows_order(write_log, step):
    log = write_log("run,p_kill,targets,shots,kills", *["1,0.9,2,1,1", "1,0.5,2,3,1"][::step])
    luck = run_luck(read_log(log)).iloc[0]
    assert (luck["cleared"], luck["p_unlucky"]) == (True, pytest.approx(0.5))  # at most 1 of 3 at even odds


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["run,sequence", "1,KXM"], "row 2, column sequence.*letter X"),
        (["run,sequence", "1,"], "row 2, column sequence.*empty"),
        (["run,shots,kills", "1,2,3"], "3 kills from 2"),
        (["run,shots,rolls,kills", "1,2,3,1"], "3 rolls from 2"),
        (["run,shots,kills", "1,2,1", "Total,2,1"], "row 3.*total"),
        (["run,outcome,time", "1,kill,01/02/2027 9:00", "1,kill,02/01/2027 9:00"], "day first or month first"),
        (["run,outcome,time", "1,kill,999", '1,kill,"1,200"'], "row 3, column time.*thousands or decimals"),
        (["run,outcome,time", "1,kill,2027-01-31 9:00", "1,kill,9:01:00"], "row 3, column time.*no date"),
        (["run,shots,kills", "1,0,0"], "no shots"),
        (["run,shots,kills", "1,1000000000,5"], "1,000,000 shots"),
        (["run,shots,kills", "1,2001,5"], "2,000 rolls"),
        (["run,shots,kills,result", "1,2,1,yes"], "outcome and also for shots and kills"),
    ],
)
def test_faults(write_log, lines, cause):
    with pytest.raises(HotwashError, match=cause):
        read_log(write_log(*lines))


@pytest.mark.parametrize("again", [SHOTS, SEQUENCE, TALLY, [line.replace(",", ";").upper() for line in SHOTS]])
def test_a_repeat_is_found_in_any_form(write_log, again):
    write_log(*SHOTS, name="a.csv")
    with pytest.raises(HotwashError, match=r"b\.csv only repeats a\.csv"):
        read_log(write_log(*again, name="b.csv", toml='logs = ["*.csv"]'))


def test_an_earlier_copy_is_a_repeat_but_a_like_start_is_not(write_log):
    lines = ["run,sequence", *(f"{run},KM" for run in range(50))]
    trial = write_log(*lines, name="a.csv", toml='logs = ["*.csv"]')
    write_log(*lines[:2], name="b.csv")
    assert len(read_log(trial)) == 102
    write_log(*lines[:45], name="b.csv")
    with pytest.raises(HotwashError, match="only repeats"):
        read_log(trial)


def test_patterns_and_a_logs_own_p_kill(write_log):
    for name in ("day10.csv", "day2.csv", "~$day2.csv", "[a].txt"):
        write_log("run,side,weapon,outcome", f"{name},blue,Long,kill", f"{name},red,,kill", name=name)
    toml = 'logs = ["*.csv", "[a].txt", { path = "day10.csv", blue.p_kill = 0.7 }]\n'
    trial = write_log(name="notes.txt", toml=toml + "blue.weapons.Long = 0.6\nred.p_kill = 0.4")
    shots = read_log(trial)
    assert shots["file"].unique().tolist() == ["day2.csv", "day10.csv", "[a].txt"]
    assert shots["p_kill"].tolist() == [0.6, 0.4, 0.7, 0.4, 0.6, 0.4]


def test_the_users_own_headings_and_words(write_log):
    toml = '[columns]\nrun = "Serial"\noutcome = "Effect"\n[outcomes]\n"Timed out" = "no-intercept"\nhit = "miss"'
    shots = read_log(write_log("serial,Effect,Outcome", "1,timed-out,won", "1,Hit,won", toml=toml))
    assert (shots["outcome"].tolist(), shots["outcome (log)"].tolist()) == (["no-intercept", "miss"], ["won"] * 2)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('columns.Serial = "run"', "Serial"),
        ('outcomes.x = "dead"', "dead"),
        ('logs = [{ path = "shots.csv", p_kill = 0.5 }]', "blue.p_kill"),
        ("blue.loadout.Long = 1001", "1,000 missiles"),
        ("red.aircraft = 4", "red.aircraft is not a setting"),
    ],
)
def test_bad_settings(write_log, toml, cause):
    with pytest.raises(HotwashError, match=cause):
        read_log(write_log(*SHOTS, toml=toml))


def test_a_new_trial_is_empty_and_every_suggested_setting_is_real(tmp_path):
    assert CliRunner().invoke(commands, ["new", str(tmp_path)]).exit_code == 0
    assert open_trial(tmp_path).luck.empty
    (tmp_path / "shots.csv").unlink()
    assert open_trial(tmp_path).luck.empty
    path = tmp_path / "trial.toml"
    text = re.sub(r"(?m)^# (?=[\w\" ]+ = )", "", path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    (tmp_path / "friday.xlsx").write_text("run,outcome\n")
    assert list(open_trial(tmp_path).settings.blue.loadout.items()) == [("Long", 16), ("Short", 8)]
    assert CliRunner().invoke(commands, ["new", str(tmp_path)]).exit_code == 2
    assert path.read_text("utf-8") == text
