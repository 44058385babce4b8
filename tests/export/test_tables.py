import csv
import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

from hotwash import open_trial
from hotwash_dashboards.cli import commands
from hotwash_dashboards.export import tables


def hotwash(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_and_its_own_export_read_back_to_the_same_luck(day, suffix):
    for trial in (day, open_trial()):
        source = trial.path
        for name in ("once", "twice"):
            output = day.path / f"{name}{suffix}"
            assert hotwash("export", source, "-o", output, "--force").exit_code == 0
            again, source = open_trial(output), output
            pd.testing.assert_frame_equal(again.luck, trial.luck)
            for column in ("ordered", "arriving"):
                pd.testing.assert_series_equal(again.shots[column], trial.shots[column])


def test_the_workbook_holds_names_as_text_under_the_marking(day):
    book = openpyxl.load_workbook(io.BytesIO(tables.workbook(day)))
    assert book.sheetnames == ["shots", "runs", "journal", "about"]
    for name in ("shots", "runs"):
        assert {"<b>x</b>", "</script>", "$x$", "=1+1", "8"} <= {cell.value for cell in book[name]["A"]}
        assert {cell.data_type for cell in book[name]["A"]} == {"s"}
    assert any("<r>x</r>" in row for row in book["shots"].values)
    assert {part.center.text for sheet in book for part in (sheet.oddHeader, sheet.oddFooter)} == {"R&&D ONLY"}
    assert [row[6] for row in book["journal"].values][1:] == ["applied"] * 3 + ["undone", "stale"]
    assert dict(book["about"].values)["SHA-256 of log pm.csv"] == day.logs["pm.csv"].sha256


def test_the_csv_does_not_blame_dice_that_the_log_cannot_show(day):
    rows = {row["run"]: row for row in csv.DictReader(io.StringIO(tables.csv(day)))}
    assert (rows["$x$"]["luck_verdict"], rows["$x$"]["luck_dice_known"]) == ("far fewer kills", "False")
    assert float(rows["$x$"]["luck_p_unlucky"]) == pytest.approx(0.3**4)
    assert rows["'=1+1"]["luck_lessons"].startswith("A lesson")


def test_anonymised_exports_hold_no_call_sign(day):
    with zipfile.ZipFile(io.BytesIO(tables.workbook(day, anonymise=True))) as book:
        unpacked = b"".join(map(book.read, book.namelist())).decode()
    for text in (unpacked, tables.csv(day, anonymise=True)):
        assert "Anon-" in text
        assert not re.search("(?i)viper|ghost|jester", text)


def test_a_trial_with_no_shots_gives_only_headers(write_log):
    trial = open_trial(write_log("run,outcome"))
    assert len(tables.csv(trial).splitlines()) == 1
    assert openpyxl.load_workbook(io.BytesIO(tables.workbook(trial)))["runs"].max_row == 1


def test_outputs_are_not_overwritten_unasked_and_inputs_never(day):
    log, report = day.path / "pm.csv", day.path / "out.html"
    before = log.read_bytes()
    refused = hotwash("export", day.path, "-o", log, "--force", "--anonymise")
    assert (refused.exit_code, log.read_bytes()) == (2, before)
    assert [hotwash("report", day.path, "-o", report, *more).exit_code for more in ([], [], ["--force"])] == [0, 2, 0]
    assert ".xlsx or .csv" in hotwash("export", day.path, "-o", day.path / "out.xls").stderr
