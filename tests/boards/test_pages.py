"""Every view of every board, on trials of every shape."""

import ast
import json
import re

import plotly.graph_objects as go
import pytest

import hotwash
from hotwash.dice.luck import VERDICTS
from hotwash.trial.reading import open_trial
from hotwash_dashboards import charts, html, terminal
from hotwash_dashboards.boards import BOARDS, find_board
from hotwash_dashboards.page import plain
from hotwash_dashboards.wording import decimal, one_in, percent

HEADER = "run,side,outcome,p_kill,targets"
LOGS = {
    "empty": [],
    "one run": ["1,blue,kill,0.5,"],
    "red only": ["1,red,miss,0.5,2"],
    "no rolls": ["1,blue,no-intercept,,"],
    "only wasted": ["1,blue,wasted,,"],
    "unknown": ["1,blue,unknown,,"],
    "certain": ["1,blue,miss,0,1", "1,blue,kill,1,1"],
    "hit or miss": [
        *["bad,blue,miss,0.7,"] * 30,
        *["bad,red,kill,0.2,"] * 4,
        *["good,blue,kill,0.3,4"] * 4,
        *["mild,blue,miss,0.7,4"] * 2,
        *["open,blue,miss,0.7,", "open,blue,unknown,0.7,"] * 2,
        *["even,blue,kill,0.5,", "even,blue,miss,0.5,"],
    ],
    "late roll": [f"1,blue,{end},{p},2" for end, p in [("miss", 0.9), ("kill", 0.3), ("kill", 0.6), ("miss", 0.8)]],
}
VIEWS = [(board.name, {}) for board in BOARDS] + [
    ("runs", {"view": "shots"}),
    ("runs", {"view": "trial"}),
    ("runs", {"view": "trial", "side": "red"}),
    ("runs", {"side": "red"}),
    ("runs", {"only": "flagged"}),
]


@pytest.fixture(scope="module")
def trials(tmp_path_factory, worked):
    found = {"demo": open_trial(), "worked": open_trial(worked)}
    for name, rows in LOGS.items():
        log = tmp_path_factory.mktemp("trial") / "shots.csv"
        log.write_text("\n".join([HEADER, *rows]) + "\n")
        found[name] = open_trial(log)
    return found


def page(trial, board, **inputs):
    module = find_board(board).module
    return module.page(trial, module.Inputs.parse(inputs))


def check_drawable(shown):
    assert plain(shown.headline)
    assert not re.search(r"\b(nan|None|inf)\b|<NA>", terminal.as_text(shown))
    for figure in html.figures(shown).values():
        text = re.sub(r"var\(--[\w-]+\)", "black", json.dumps(figure, allow_nan=False))
        assert go.Figure(json.loads(text)).data


def scored(trial):
    return trial.luck[trial.luck["verdict"].isin(VERDICTS)].itertuples()


@pytest.mark.parametrize("name", ["demo", "worked", *LOGS])
def test_every_view_draws(trials, name):
    trial = trials[name]
    for board, inputs in VIEWS:
        check_drawable(page(trial, board, **inputs))
    for row in trial.luck.head(1).itertuples():
        check_drawable(page(trial, "regions", run=row.run, side=row.side, layout="overlaid"))


@pytest.mark.parametrize(
    ("board", "inputs"),
    [
        *((board, {"p_kill": p}) for board in ("odds", "regions", "streaks") for p in (0, 1)),
        ("odds", {"p_intercept": 0, "confidence": 1}),
        ("odds", {"missiles": 1, "targets": 1, "confidence": 0}),
        ("odds", {"missiles": 1000, "targets": 200}),
        ("odds", {"p_kill_low": "40%", "p_kill_high": "60%"}),
        ("regions", {"shots": 1, "targets": 1, "p_kill": 1, "layout": "overlaid"}),
        ("regions", {"shots": 1000, "targets": 200, "p_kill_2": "", "p_kill_3": ""}),
        ("streaks", {"shots": 1, "length": 1, "runs": 1, "of": "kill"}),
        ("streaks", {"shots": 1000, "length": 1000, "runs": 10**6}),
    ],
)
def test_the_ends_of_the_inputs_draw(trials, board, inputs):
    check_drawable(page(trials["demo"], board, **inputs))


@pytest.mark.parametrize("name", ["demo", "worked", "hit or miss", "late roll", "certain"])
def test_shaded_bars_add_up_to_the_quoted_tail(trials, name):
    for row in scored(trials[name]):
        figure = html.figures(page(trials[name], "runs", run=row.run, side=row.side))["distribution"]
        [bars], tail = figure["data"], min(row.p_unlucky, row.p_lucky)
        colours = bars["marker"]["color"]
        shaded = [y for y, colour in zip(bars["y"], colours, strict=True) if colour != charts.colour("bar")]
        assert (sum(shaded), sum(bars["y"])) == pytest.approx((tail, 1), abs=1e-10)
        assert percent(tail) in json.dumps(figure["layout"]).replace("&lt;", "<").replace("&gt;", ">")


@pytest.mark.parametrize(("name", "side"), [("demo", "blue"), ("demo", "red"), ("worked", "blue")])
def test_funnel_limits_agree_with_the_verdicts(trials, name, side):
    outer, inner, *dots = html.figures(page(trials[name], "runs", view="trial", side=side))["funnel"]["data"]
    limits = [abs(band["y"][0]) * band["x"][0] ** 0.5 for band in (inner, outer)]
    verdicts, seen = {row.run: row.verdict for row in scored(trials[name]) if row.side == side}, set()
    for trace in dots:
        for x, y, said in zip(trace["x"], trace["y"], trace["hovertext"], strict=True):
            steps = sum(abs(y) * x**0.5 >= limit for limit in limits)
            verdict = verdicts[re.match(r"run (.+?):", said)[1]]
            assert VERDICTS[2 + (steps if y > 0 else -steps)] == verdict
            seen.add(verdict)
    assert seen == set(verdicts.values())


def test_a_hit_or_miss_log_never_blames_the_dice(trials):
    trial = trials["hit or miss"]
    pages = [page(trial, "runs", run=row.run, side=row.side) for row in trial.luck.itertuples()]
    assert "Fewer kills than P_kill predicts" in plain(pages[0].headline)
    for shown in [*pages, page(trial, "runs", view="trial")]:
        drawn = re.sub(r"var\(.*?\)", "", json.dumps(html.figures(shown)))
        assert not re.search("lucky|dice were|'s dice|dice rolled", terminal.as_text(shown) + drawn)


@pytest.mark.parametrize("says", ['covers = "end-game"', 'covers = "whole-flight"', "p_intercept = 0.9"])
def test_the_dice_are_judged_once_the_trial_says_what_p_kill_covers(write_log, says):
    trial = open_trial(write_log("run,outcome", *["1,miss"] * 6, toml=f"[blue]\np_kill = 0.7\n{says}"))
    assert "very unlucky" in plain(page(trial, "runs").headline)


def test_the_headline_names_reds_flagged_dice(write_log):
    rows = ["1,blue,kill", "1,blue,no-intercept", "1,red,no-intercept", *["1,red,miss"] * 4]
    assert "flatters Blue" in plain(page(open_trial(write_log("run,side,outcome", *rows), 0.5), "runs").headline)


def test_the_dice_are_not_called_sound_beside_a_run_that_is_a_surprise(write_log):
    rows = ["run,sequence", "1,MMMMMMMMN", "2,KKKKKM", "3,KKKKM", "4,KKKM"]
    shown = page(open_trial(write_log(*rows), 0.5), "runs", view="trial")
    assert "worth a look" in shown.lead
    assert plain(shown.headline) == "4 runs: kills in all are in line with P_kill, but one run stands out."


def test_a_roll_after_the_clearing_kill_is_pointed_out(trials):
    assert "1 roll logged after" in terminal.as_text(page(trials["late roll"], "runs"))


def test_odds_is_a_best_case_beside_the_measured_rate(write_log):
    trial = open_trial(write_log("run,outcome", *["1,miss"] * 4, "1,no-intercept", "1,wasted"), 0.5)
    shown = page(trial, "odds", p_kill=0.6, targets=6)
    assert "At best 98%, if every missile arrives and there is time to fire all 16." in plain(shown.headline)
    assert re.search(r"80\.0%.*86%", plain(shown.lead))


def run_method(shown):
    *steps, last = ast.parse(shown.method.python).body
    names = {"hotwash": hotwash}
    exec(ast.unparse(ast.Module(steps, [])), names)
    return eval(ast.unparse(last), names)


def blue_tail(luck):
    return one_in(luck[luck.side == "blue"][["p_unlucky", "p_lucky"]].min(axis=None))


@pytest.mark.parametrize(
    ("board", "inputs", "said"),
    [
        ("odds", {"p_intercept": 0.8, "picked_missiles": 12, "picked_targets": 5}, percent),
        ("odds", {"p_kill_low": 0.4, "p_kill_high": 0.7}, percent),
        ("regions", {"shots": 12, "targets": 10}, lambda ends: "{} to {} of 10".format(*ends)),
        ("streaks", {"of": "kill", "p_kill": 0.3}, lambda odds: percent(odds.p_in_any_run)),
        ("runs", {"run": "2"}, blue_tail),
        ("runs", {"view": "trial", "tactic": "Wall"}, lambda checks: decimal(checks[0].worst.expected)),
    ],
)
def test_the_methods_python_gives_the_pages_number(trials, board, inputs, said):
    shown = page(trials["demo"], board, **inputs)
    where = terminal.as_text(shown) if board == "streaks" or "view" in inputs else [shown.headline, shown.lead]
    assert said(run_method(shown)) in plain(where)


@pytest.mark.parametrize("given", ["shots.csv", "."])
def test_the_methods_python_reads_the_users_own_trial(write_log, monkeypatch, given):
    monkeypatch.chdir(write_log("run,outcome", "it's,miss", "it's,miss", toml=""))
    shown = page(open_trial(given, 0.7), "runs")
    assert blue_tail(run_method(shown)) == "1 run in 11"
    assert "1 run in 11" in plain(shown.headline)


def test_the_methods_python_filters_as_the_page_does(write_log, monkeypatch):
    rows = ["1,blue,kill,Wall", "1,red,miss,Grinder", "2,blue,miss,Grinder"]
    monkeypatch.chdir(write_log("run,side,outcome,tactic", *rows).parent)
    shown = page(open_trial("shots.csv", 0.5), "runs", view="trial", tactic="Grinder")
    assert plain(shown.headline).startswith("1 run ")
    assert [(check.side, check.worst.rolls) for check in run_method(shown)] == [("blue", 1)]
