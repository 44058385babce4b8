import hashlib
import html
import re

import pytest

from hotwash import HotwashError, open_trial
from hotwash_dashboards import boards
from hotwash_dashboards.boards import odds, streaks
from hotwash_dashboards.export import briefing as module
from hotwash_dashboards.export.briefing import briefing
from hotwash_dashboards.page import Method, Page


def section(document, name):
    found = re.search(rf'<section id="{name}">(.*?)(<section id=|</main>)', document, re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found[1])).split())


def test_every_change_is_listed_with_its_reason_and_state(day):
    changes = section(briefing(day), "changes")
    assert "1 correction and 3 exclusions: 2 applied, 1 stale and 1 undone." in changes
    for said in ("viper 2 saw it applied", "stick broke applied", "bad dice undone", "a double entry stale"):
        assert said in changes


def test_it_gives_hashes_assumptions_and_lessons(day):
    document = briefing(day)
    for name in ("trial.toml", "journal.sqlite", "viper1_am.csv", "pm.csv"):
        assert hashlib.sha256((day.path / name).read_bytes()).hexdigest() in section(document, "inputs")
    assert "pm.csv 60% 11 The end-game, with 80% of shots taken to arrive" in section(document, "assumptions")
    assert "70% 4 Not stated" in section(document, "assumptions")
    assert "=1+1 A lesson for crew A" in section(document, "findings")


def test_anonymising_leaves_no_call_sign_even_in_the_data(day):
    def found(document):
        return set(re.findall("viper|ghost|jester|crew a\\b", document.partition("<script>")[0].lower()))

    assert len(found(briefing(day))) == 4
    assert found(briefing(day, anonymise=True)) == set()


def test_boards_add_sections_and_findings(day, monkeypatch):
    def refuse(trial):
        raise HotwashError("No ratings yet")

    monkeypatch.setattr(boards, "BOARDS", [boards.find_board("odds"), boards.find_board("streaks")])
    monkeypatch.setattr(odds, "briefing", lambda trial: [Page(f"{trial.settings.title} went well.")], raising=False)
    monkeypatch.setattr(streaks, "briefing", refuse, raising=False)
    document = briefing(day)
    assert section(document, "board-odds") == "Odds Viper week went well."
    assert section(document, "board-streaks") == "Streaks No ratings yet"
    assert "Odds Viper week went well. Streaks No ratings yet" in section(document, "findings")


def test_a_long_trial_lists_every_run_and_pages_the_most_extreme(write_log, monkeypatch):
    monkeypatch.setattr(module, "MOST_PAGES", 1)
    log = write_log("run,sequence", "first,KM", "worst,MMMMMM", "last,MK")
    document = briefing(open_trial(log, 0.5))
    assert all(said in section(document, "list") for said in ("first", "worst", "last", "Only 1 have"))
    assert re.findall(r"Run (\w+), Blue", section(document, "each")) == ["worst"]


@pytest.mark.parametrize("rows", [[], ["1,unknown"], ["1,wasted"]])
def test_a_trial_with_nothing_to_score(write_log, rows):
    document = briefing(open_trial(write_log("run,outcome", *rows)), anonymise=True, marking=("PUBLIC", "#000000"))
    assert "No dice were rolled." in section(document, "assumptions")
    assert document.count(">PUBLIC<") == 2


def test_paper_gets_each_paragraph_of_a_boards_method_once(day, monkeypatch):
    pages = [
        Page("One", method=Method(["Shared."], "first()")),
        Page("Two", method=Method(["Shared.", "Own."], "next()")),
    ]
    monkeypatch.setattr(odds, "briefing", lambda trial: pages, raising=False)
    assert "Odds Shared. Own. import hotwash first() next()" in section(briefing(day), "methods")
