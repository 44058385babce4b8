import pytest

from hotwash import HotwashError, read_log, run_luck
from hotwash.trial.reading import open_trial


def refusal(path):
    with pytest.raises(HotwashError) as caught:
        open_trial(path)
    return str(caught.value)


def test_run_names_stay_as_typed_and_other_columns_are_kept(write_log):
    shots = read_log(write_log("run,outcome,note", "007,kill,a", "7,miss,b", "1-2,miss,c", "NA,kill,d"))
    assert shots["run"].tolist() == ["007", "7", "1-2", "NA"]
    assert (shots["note"].tolist(), set(shots["side"])) == (list("abcd"), {"blue"})


@pytest.mark.parametrize(
    "times",
    [
        ("100", "9"),
        ("10:00:00", "9:59:59"),
        ("2027-01-02 00:00:01", "2027-01-01 23:59:00"),
        ("01.02.2027 00:01", "31.01.2027 23:59"),
        ("2/1/27 12:01 AM", "1/31/27 11:59 PM"),
        ("1/2/2027 10:00:00", "1/2/2027 9:00:00"),
        ("2027/01/02 10:00", "2027/01/02 9:00"),
        ("1 Feb 2027 09:00:00", "31-Jan-27 10:00"),
        ('"February 1, 2027 9:00 AM"', "Jan 31 2027 1:00 PM"),
        ("0:00:10", "23:59:50"),
        ("12:00:10 AM", "11:59:50 PM"),
        ("25:00:00", "0:00:10"),
        ('"1,200.5"', "999"),
        ('"1,200"', "999.5"),
        ("1.200", '"999,5"'),
        ("1\xa0200", "999"),
        ('"12,5"', '"1,200"'),
        ('"12,500"', '"1,200"'),
        ("15", "1.200"),
    ],
)
def test_time_orders_shots_and_ties_keep_file_order(write_log, times):
    late, early = times
    log = write_log("run,outcome,time", f"1,kill,{late}", f"1,wasted,{early}", f"1,miss,{early}")
    assert read_log(log)["outcome"].tolist() == ["wasted", "miss", "kill"]


def test_names_that_look_the_same_are_one(write_log):
    write_log("run,outcome,tactic", "9,kill,ÉTÉ", name="two.csv")
    rows = ["run,outcome,weapon,tactic", "A 1,kill,Long range,Été", "A\xa01,miss,long\xa0 range,E\u0301te\u0301"]
    toml = 'logs = ["shots.csv", "two.csv"]\n[blue]\np_kill = 0.1\nweapons = { "LONG RANGE" = 0.6 }'
    shots = read_log(write_log(*rows, toml=toml))
    assert shots[["run", "tactic", "p_kill"]].to_numpy().tolist() == [["A 1", "Été", 0.6]] * 2 + [["9", "Été", 0.1]]


def test_runs_of_one_name_in_two_files_are_different_runs(write_log):
    write_log("run,outcome", "1,kill", name="one.csv")
    trial = write_log("run,outcome", "1,miss", name="two.csv", toml='logs = ["one.csv", "two.csv"]')
    first, second = run_luck(read_log(trial), 0.5)["run"]
    assert "one" in first and "two" in second


def test_targets_once_a_run_is_enough(write_log):
    log = write_log("run,outcome,targets", "1,kill,", "1,kill,2", "2,miss,0")
    assert run_luck(read_log(log), 0.5)["cleared"].tolist() == [True, False]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["1,blue,banana,0.5,,"], ["row 2", "outcome", "banana"]),
        ([",blue,kill,0.5,,"], ["row 2", "run", "empty"]),
        (["1,blue,,0.5,,"], ["row 2", "outcome", "empty"]),
        (["1,,kill,0.5,,"], ["row 2", "side", "empty"]),
        (["1,green,kill,0.5,,"], ["row 2", "side", "green"]),
        (["1,blue,kill,,,"], ["row 2", "P_kill"]),
        (["1,blue,kill,-0.5,,"], ["row 2", "p_kill", "-0.5"]),
        (["1,blue,kill,0.6,,", "1,blue,kill,60,,"], ["p_kill", "0.6", "60"]),
        (["1,blue,kill,0,,"], ["row 2", "P_kill 0"]),
        (["1,blue,miss,1,,"], ["row 2", "P_kill 1"]),
        (["1,blue,kill,0.5,1,"] * 2, ["row 3", "targets"]),
        (["1,blue,kill,0.5,2.5,"], ["row 2", "targets", "2.5"]),
        (["1,blue,miss,0.5,4,", "1,blue,miss,0.5,6,"], ["row 3", "targets"]),
        (["1,blue,miss,0.5,,Wall", "1,blue,miss,0.5,,Grinder"], ["row 3", "Wall", "Grinder"]),
        (["1,blue,miss,0.5,,"] * 2001, ["2,000"]),
        (["1,blue,banana,0.5,,", "1,blue,kill,0,,", "1,green,kill,0.5,,"], ["row 2", "row 3", "row 4"]),
    ],
)
def test_faults_name_their_file_row_and_cause(write_log, rows, words):
    message = refusal(write_log("run,side,outcome,p_kill,targets,tactic", *rows))
    assert [word for word in ["shots.csv", *words] if word not in message] == []


@pytest.mark.parametrize(
    ("toml", "word"),
    [
        ('titel = "x"', "titel"),
        ("[blue]\np_kill = 1.5", "p_kill"),
        ("title =", "trial.toml"),
        ('logs = ["gone.csv"]', "gone.csv"),
        ('[blue]\np_kill = 0.5\ncovers = "whole-flight"', "no-intercept"),
    ],
)
def test_bad_settings(write_log, toml, word):
    assert word in refusal(write_log("run,outcome", "1,no-intercept", toml=toml))


def test_a_bad_cell_is_listed_once(write_log):
    assert refusal(write_log("run,outcome,p_kill", "1,kill,n/a")).count("row 2") == 1


def test_what_is_not_a_log(write_log, tmp_path):
    assert "trial.toml" in refusal(tmp_path)
    assert "gone.csv" in refusal(tmp_path / "gone.csv")
    assert "shots.csv" in refusal(write_log())
    assert "outcome" in refusal(write_log("run,colour", "1,green"))


def test_a_count_in_the_settings_may_be_quoted(write_log):
    folder = write_log("run,outcome", "1,kill", toml='[blue]\np_kill = "60%"\ntargets = "6"')
    assert read_log(folder)["targets"].tolist() == [6]
