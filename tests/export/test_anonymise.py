import re

import pandas as pd
import pytest

from hotwash.trial.anonymise import anonymised
from hotwash.trial.call_signs import CallSigns, kind_of

PEOPLE, AIRCRAFT = ("A", "B", "1", "Müller", "JD", "n/a"), ("Viper 1", "Blue 2", "7", "Cobra 1-1 | McKay")
SIGNS = CallSigns([*(("people", name) for name in PEOPLE), *(("aircraft", name) for name in AIRCRAFT)])


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("VIPER-1, viper1 and vIPER 1's", "@, @ and @'s"),
        ("viper1_am.csv", "@_am.csv"),
        ("day2ViperDebrief", "day2@Debrief"),
        ("the Vipers", "the @"),
        ("Viper 12", "@ 12"),
        ("Viper 1.5 miles out", "@ 1.5 miles out"),
        ("crew A, crew_b and Crew 1", "crew @, crew_@ and Crew @"),
        ("crews A, B and 1 flew", "crews @, @ and @ flew"),
        ("MÜLLER told jd and mckay", "@ told @ and @"),
        ("Cobra 1-1 | McKay", "@"),
        ("Blue 2 shot target 7", "@ shot target @"),
    ],
)
def test_call_signs_are_found_however_they_are_written(text, hidden):
    assert re.sub(r"Anon-\d\d", "@", SIGNS.hidden(text)) == hidden


@pytest.mark.parametrize(
    "text", ["A good run", "run 1: 1 of 7", "gave the crew a rest", "crew 1.5 hours", "viperous", "Blue won", "n/a"]
)
def test_numbers_and_ordinary_words_are_left(text):
    assert SIGNS.hidden(text) == text


def test_an_alias_is_the_same_in_a_cell_and_in_text():
    assert (
        SIGNS.hidden("viper-1 of crew a")
        == f"{SIGNS.alias('aircraft', 'Viper 1')} of crew {SIGNS.alias('people', 'A')}"
    )


def test_which_columns_hold_call_signs():
    assert all(map(kind_of, ["shooter", "target id", "Call Sign", "red_pilot", "crew 2", "tanker callsign"]))
    assert not any(map(kind_of, ["targets", "target range", "flight time", "weapon", "run"]))


def test_luck_is_unchanged_and_runs_stay_apart(day):
    hidden = anonymised(day)
    pd.testing.assert_frame_equal(hidden.luck.drop(columns="run"), day.luck.drop(columns="run"))
    assert len(hidden.runs) == len(day.runs)
    assert hidden.revision != day.revision
    assert hidden.shots["crew"].dropna().str.startswith("Anon-").all()
    assert re.fullmatch(r"A lesson for crew Anon-\d+: 1 shot at Anon-\d+ is too few", *hidden.lessons("=1+1"))
    assert day.shots["shooter"].iloc[0] == "Viper 2"
