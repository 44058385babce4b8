"""From a log to the verdict on tactics, on the board and at the command line."""

import json

import pytest
from click.testing import CliRunner

from boards.test_pages import check_drawable, page
from hotwash import HotwashError, compare_tactics, open_trial, success_probability
from hotwash_dashboards import terminal
from hotwash_dashboards.boards.tactics import briefing
from hotwash_dashboards.cli import commands

GOOD = ["KMKMKMKM", "KKMMKMN", "MKMKKM", "KMKKNMMM", "KKKMM", "MMKKMK"]
POOR = ["KNNMNNK", "NNKMNN", "KNMNKNNN", "NMNK", "NNNKKMN", "KNNMMNN"]


@pytest.fixture
def flown(write_log):
    def trial(toml="", more="", **tactics):
        runs = [(name, shots) for name, each in tactics.items() for shots in each]
        rows = [f"{at},0.5,{name.strip('_')},{shots}" for at, (name, shots) in enumerate(runs)]
        return open_trial(write_log(f"run,p_kill,tactic,sequence{more}", *rows, toml=toml))

    return trial


def said(trial, **inputs):
    check_drawable(shown := page(trial, "tactics", **inputs))
    return terminal.as_text(shown)


def test_in_the_demo_the_scoreboard_points_the_wrong_way():
    trial = open_trial()
    grinder, wall = compare_tactics(trial).tactics
    assert grinder.kills.mean > wall.kills.mean
    kit = trial.settings.blue
    dice = [kit.weapons[name] for name, count in kit.loadout.items() for _ in range(count)]
    assert wall.success == success_probability(16, 6, dice, wall.intercept_rate)
    assert wall.success_interval[0] < wall.success < wall.success_interval[1]
    assert said(trial).startswith("Wall earns more intercepts per shot than Grinder.")
    assert briefing(trial)[0].headline == page(trial, "tactics").headline


def test_json(flown):
    found = json.loads(
        CliRunner().invoke(commands, ["tactics", str(flown(A=GOOD, B=POOR).path), "--format=json"]).output
    )
    assert found == {
        "tactics": [
            {"tactic": "A", "runs": 6, "intercept_rate": 38 / 40, "excess_kills": 0},
            {"tactic": "B", "runs": 6, "intercept_rate": 16 / 39, "excess_kills": 1},
        ],
        "pairs": [{"a": "A", "b": "B", "p": 2 / 924, "better": "A"}],
    }


def test_csv_and_the_planner():
    def run(*arguments):
        return CliRunner().invoke(commands, arguments).output

    assert "tactic,runs,intercept_rate,excess_kills" in run("tactics", "--format=csv")
    assert "a,b,p,better" in run("tactics", "--format=csv", "--pairs")
    assert "about 23 runs of each" in run("plan", "--rate-a", "85%", "--rate-b", "0,7")
    assert "Power must be" in run("plan", "--power", "100%")


@pytest.mark.parametrize(
    ("toml", "tactics", "better", "words"),
    [
        ("planned_runs = 12", {"A": GOOD, "B": POOR}, ["A"], "p = 0.002"),
        ("planned_runs = 13", {"A": GOOD, "B": POOR}, [None], "fly the 1 run still planned"),
        ("planned_runs = 99", {"A": GOOD * 2, "B": POOR * 2}, ["A"], "Interim: A earns"),
        ("", {"A": GOOD[:3], "B": POOR[:3]}, [None], "no result could reach 5%"),
        ("", {"A": GOOD, "B": GOOD}, [None], "more runs would tell a gap of 5 points"),
        ("", {"A": [f"{run}UUUUUUUU" for run in GOOD], "B": POOR}, [None], "could overturn"),
        ("", {"A": [*GOOD, "KKMU"], "B": POOR}, ["A"], "1 unknown shot"),
        ("", {"A": ["KKM"] * 6, "B": ["MMK"] * 6}, [None], "can't separate tactics from dice"),
        ("", {"A": GOOD, "_": POOR}, [], "6 runs with no tactic"),
        ("", {"_": GOOD}, [], "No run has a tactic"),
        ("", {"A": GOOD, "B": POOR, "C": GOOD}, ["A", None, "C"], "p = 0.006"),
        ("", {"A": ["W", "U"], "B": ["N"]}, [None], "Each tactic needs runs"),
    ],
)
def test_verdicts(flown, toml, tactics, better, words):
    trial = flown(toml, **tactics)
    assert [pair.better for pair in compare_tactics(trial).pairs] == better
    assert words in said(trial)


def test_a_growing_trial_with_no_plan_is_interim_and_leaves_out_the_run_in_progress(flown):
    trial = flown(A=GOOD, B=[*POOR, "K"])
    vars(trial).update(growing=True, in_progress=["12"])
    [pair] = compare_tactics(trial).pairs
    assert (pair.p, pair.obstacle) == (2 / 924, "interim")
    assert "Left out: run 12 (in progress)" in said(trial)


def test_a_scenario_is_never_taken_for_a_tactic(flown):
    trial = flown(more=",scenario", A=[f"{run},easy" for run in GOOD], B=[f"{run},hard" for run in POOR])
    assert "not flown the same scenario" in said(trial)
    assert {(each.tactic, each.scenario) for each in compare_tactics(trial).next_runs} == {("A", "hard"), ("B", "easy")}


def test_one_crew_and_one_day(flown):
    varied = [f"{run},C{at},2027-01-0{at + 1}" for at, run in enumerate(POOR)]
    text = said(flown(more=",crew,Date", A=[f"{run},X,2027-01-01" for run in GOOD], B=varied))
    assert "A was flown only by crew X and on one day (2027-01-01)." in text
    assert "B was flown" not in text


def test_a_log_with_no_no_intercept_stays_out_of_the_rates(flown, write_log):
    write_log("run,p_kill,tactic,sequence", "x,0.5,B,KKKKMM", name="plain.csv")
    trial = flown('logs = ["*.csv"]', A=GOOD, B=POOR)
    [b] = [each for each in compare_tactics(trial).tactics if each.tactic == "B"]
    assert (b.runs, b.intercept_rate) == (7, 16 / 39)
    assert "Not in the rates: 1 run" in said(trial)


def test_many_tactics_and_too_many(flown):
    assert "whether T0 or T2 earns" in said(flown(**{f"T{at}": GOOD for at in range(6)}), pair=2)
    trial = flown(**{f"T{at}": ["KN"] for at in range(21)})
    with pytest.raises(HotwashError, match="21 tactics, over the limit of 20"):
        compare_tactics(trial)
    assert "over the limit" in briefing(trial)[0].lead


@pytest.mark.parametrize(
    "inputs", [{"rate_a": 0.7}, {"rate_a": 1, "rate_b": 0}, {"correlation": 1, "p_kill": 1}, {"rate_a": 0.7001}]
)
def test_the_planner_draws_at_its_ends(inputs):
    assert "Chance of telling" in said(open_trial(), view="planner", **inputs)
