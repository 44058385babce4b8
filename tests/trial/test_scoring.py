from itertools import product

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import exact
from exact import close
from hotwash import HotwashError, dice_check, read_log, run_luck
from hotwash.dice.luck import VERDICTS
from hotwash.trial.demo import DEMO, make
from hotwash.trial.reading import open_trial


def test_the_worked_log(worked, worked_luck):
    luck = run_luck(read_log(worked))
    assert luck.astype(object).where(luck.notna(), None).to_dict("records") == worked_luck


@given(st.lists(st.tuples(exact.rolls, st.booleans()), min_size=1, max_size=4))
def test_interleaved_runs_against_brute_force(runs):
    targets = [sum(kill for _, kill in rolls) if cleared else None for rolls, cleared in runs]
    rows = [
        (at, run, "kill" if kill else "miss", p, targets[run])
        for run, (rolls, _) in enumerate(runs)
        for at, (p, kill) in enumerate(rolls)
    ]
    luck = run_luck(pd.DataFrame(sorted(rows), columns=["at", "run", "outcome", "p_kill", "targets"]))
    for row, (rolls, _), most in zip(luck.itertuples(), runs, targets, strict=True):
        p, killed = zip(*rolls, strict=True)
        assert (row.p_unlucky, row.p_lucky) == tuple(map(close, exact.tails(p, killed, most)))
        assert row.longest_miss_streak == exact.longest(killed)


def test_the_log_beats_the_weapon_table_which_beats_the_argument(write_log):
    lines = "run,outcome,weapon,p_kill", "1,kill,Long,0.1", "2,kill,Long,", "3,kill,Other,"
    shots = read_log(write_log(*lines, toml="[blue]\nweapons = { Long = 0.2 }"))
    assert run_luck(shots, 0.3)["expected"].tolist() == [0.1, 0.2, 0.3]
    with pytest.raises(HotwashError, match=r"row 4.*P_kill"):
        run_luck(shots)


def test_a_share_that_arrives_scales_p_kill(write_log):
    trial = write_log("run,outcome", "1,miss", "1,miss", toml="[blue]\np_kill = 0.8\np_intercept = 0.75")
    assert run_luck(read_log(trial))["p_unlucky"].tolist() == [close(0.16)]


def test_certain_rolls_are_ordinary(write_log):
    [row] = run_luck(read_log(write_log("run,outcome,p_kill", "1,kill,1", "1,miss,0"))).itertuples()
    assert (row.sigma, row.z, row.p_unlucky, row.p_lucky, row.verdict) == (0, 0, 1, 1, "ordinary")


def settlings(shots, targets=None):
    """(p_unlucky, p_lucky) for every way that the unknown among (p_kill, outcome) could have ended."""

    def ends(p, outcome):
        return ["wasted"] + ["kill"] * (p > 0) + ["miss"] * (p < 1) if outcome == "unknown" else [outcome]

    for way in product(*(ends(*shot) for shot in shots)):
        rolls = [(p, end == "kill") for (p, _), end in zip(shots, way, strict=True) if end != "wasted"]
        if targets is None or way.count("kill") <= targets:
            yield exact.tails([p for p, _ in rolls], [kill for _, kill in rolls], targets)


shots = st.lists(st.tuples(st.sampled_from([0.1, 0.5, 0.9]), st.sampled_from(["kill", "miss", "unknown"])), max_size=5)


@given(shots, st.sampled_from([None, 0, 1, 2]))
@example([(0.9, "miss"), (0.9, "miss"), (0.1, "unknown"), (0.9, "kill"), (0.05, "unknown")], 1)
@example([(0.9, "miss"), (0.9, "miss"), (0.9, "unknown"), (0.1, "kill")], 1)
@example([(0.9, "miss"), (0.5, "miss"), (0.5, "miss"), (0.9, "unknown"), (0.1, "kill")], 1)
def test_the_range_of_verdicts_is_that_of_all_settlings(tmp_path_factory, shots, spare):
    shots = shots if any(end == "unknown" for _, end in shots) else [*shots, (0.5, "unknown")]
    targets = None if spare is None else sum(end == "kill" for _, end in shots) + spare
    log = tmp_path_factory.getbasetemp() / "unsettled.csv"
    rows = [f"1,{p},{end},{'' if targets is None else targets}" for p, end in shots]
    log.write_text("\n".join(["run,p_kill,outcome,targets", *rows]))
    found = sorted((exact.verdict(*tails) for tails in settlings(shots, targets)), key=VERDICTS.index)
    assert open_trial(log).side("1", "blue").could_be == (found[0], found[-1])


@given(shots.filter(len))
def test_dice_check_spans_all_settlings(shots):
    [check] = dice_check(pd.DataFrame(shots, columns=["p_kill", "outcome"]).assign(run=range(len(shots))))
    unlucky, lucky = zip(*settlings(shots), strict=True)
    assert (check.worst.p_unlucky, check.best.p_unlucky) == (close(min(unlucky)), close(max(unlucky)))
    assert (check.best.p_lucky, check.worst.p_lucky) == (close(min(lucky)), close(max(lucky)))


def test_dice_check_by_side_and_weapon(worked):
    checks = {(check.side, check.weapon): check for check in dice_check(read_log(worked))}
    assert {key: check.unknown for key, check in checks.items()} == {
        ("blue", None): 1,
        ("blue", "Long"): 1,
        ("blue", "Short"): 0,
        ("red", None): 0,
    }
    short = checks["blue", "Short"].worst
    assert (short.rolls, short.kills, short.p_unlucky) == (3, 1, close(exact.binomial(3, 0.85, [0, 1])))


def test_the_demo_script_reproduces_its_log(tmp_path):
    make.write(tmp_path)
    assert (tmp_path / "shots.csv").read_text() == (DEMO / "shots.csv").read_text()
