"""Files as people save them."""

import io
import zipfile
from contextlib import suppress
from datetime import datetime, time

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hotwash import HotwashError, limits, open_trial, read_log
from hotwash.trial.faults import Faults
from hotwash.trial.table import Layout, Source, read_table
from hotwash.trial.writing import csv_text

CLEAN = "run,p_kill,outcome\nÉté,0.6,kill\nÉté,0.25,miss\n007,0.6,no-intercept\n"
ROWS = [["run", "p_kill", "outcome"], ["Été", 0.6, "kill"], ["Été", 0.25, "miss"], ["007", 0.6, "no-intercept"]]
NAMES = Layout({"name": ["call sign"]}, [["name"]], "pilots", 100)


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def repacked(data, change, part="xl/worksheets/sheet2.xml"):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def merged(rows, *ranges):
    listed = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    after = f"</sheetData><mergeCells>{listed}</mergeCells>".encode()
    return repacked(workbook(Log=rows), lambda xml: xml.replace(b"</sheetData>", after))


@pytest.fixture
def read(tmp_path):
    def read(data, name="log"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_log(tmp_path / name)

    return read


SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "titles": "Day 1, north range\nRun by: ops\n\n" + CLEAN.replace(",", ";").replace(".", ","),
    "empty columns and rows": CLEAN.replace("\n", ",,\n,,,,\n"),
    "words": " Run # ,P(kill),RESULT\nÉté ,60%, Splash\nÉté,25%,0\n007,60%,No Intercept\n",
    "percent": "run,Pk,outcome\nÉté,60,yes\nÉté,25,Missed\n007,60,no_intercept\n",
    "workbook": workbook(Notes=[["None"]], Log=[["Day 1"], [], *ROWS]),
    "sheet named shots": workbook(runs=[["run", "shots", "kills"], [1, 2, 1]], shots=ROWS),
    "full stops": CLEAN.replace("miss", "Miss."),
    "merged run": merged([["Day 1"], *ROWS[:2], [None, 0.25, "miss"], ROWS[3]], "A1:C1", "A3:A4"),
    "calculated": repacked(workbook(Log=ROWS), lambda xml: xml.replace(b"<v>0.25", b"<f>1/4</f><v>0.25")),
}


@pytest.mark.parametrize("how", SAVED)
def test_reads_as_the_clean_file(read, how):
    assert read(SAVED[how])[ROWS[0]].to_numpy().tolist() == ROWS[1:]


REFUSED = {
    "row 2, column p_kill.*error cell": workbook(Log=[ROWS[0], [1, "#N/A", "kill"]]),
    "row 2, column run.*error cell": "run,outcome\n#REF!,kill\n",
    "row 3, column p_kill.*formula": workbook(Log=[*ROWS[:2], [1, "=1/2", "kill"]]),
    "row 2, column run.*date": workbook(Log=[ROWS[0], [datetime(2027, 1, 2), 0.5, "kill"]]),
    "row 3, column outcome: the cell is empty": merged([*ROWS[:2], ["Été", 0.25]], "C2:C3"),
    "several sheets.*Monday.*Friday": workbook(Monday=ROWS, Friday=ROWS),
    "entity": repacked(workbook(Log=ROWS), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "damaged": workbook(Log=ROWS)[:900],
    "row 6, column outcome": "Title\n\nrun,outcome\n1,kill\n\n1,banana\n",
    "Pk.*P_kill": "run,outcome,Pk,P_kill\n1,kill,0.5,0.6\n",
    "row 2, more cells": "run,outcome,p_kill\n1,kill,0,6\n",
    "row 2.*quotes": 'run,outcome\n1,"kill\n2,miss\n',
    r"\.xls ": b"\xd0\xcf\x11\xe0\xa1\xb1",
    r"\.ods": b"PK\3\4mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
    "flight log. First.*import-tacview": '\ufeff<?xml version="1.0"?>\n<TacviewDebriefing Version="1.2.6">',
    "ACMI": "FileType=text/acmi/tacview\n",
    "Tacview CSV": "ISO time,Unix time,Id\n",
    "1,000 columns": "run,outcome" + "," * 1000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(read, cause):
    with pytest.raises(HotwashError, match=cause):
        read(REFUSED[cause])


def test_sizes_are_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 50_000)
    monkeypatch.setattr(limits, "SHOTS", 2)
    for data, cause in (
        (" " * 50_001, "MB a file"),
        (repacked(workbook(Log=ROWS), lambda xml: xml + b" " * 50_000), "unpacks"),
        (CLEAN, "2 shots"),
    ):
        with pytest.raises(HotwashError, match=cause):
            read(data)


def test_a_merged_p_kill_serves_every_row_that_it_spans(read):
    rows = [["run", "outcome", "p_kill"], [1, "kill", 0.6], [1, "miss"], [2, "miss"]]
    assert read(merged(rows, "C2:C3"))["p_kill"].fillna(-1).tolist() == [0.6, 0.6, -1]


def test_a_workbook_gives_times_and_a_chosen_sheet(read, tmp_path):
    rows = [["run", "outcome", "time"], [1, "kill", time(10)], [1, "miss", time(9, 59)]]
    (tmp_path / "a.xlsx").write_bytes(workbook(Monday=ROWS, Friday=rows))
    shots = read('logs = [{ path = "a.xlsx", sheet = "friday" }]', "trial.toml")
    assert shots[["run", "outcome"]].to_numpy().tolist() == [["1", "miss"], ["1", "kill"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_line_being_written_is_not_yet_a_row(encoding):
    done, whole = (text.encode(encoding) for text in ("Call sign\nZoë\n", "Call sign\nZoë\nRenée\n"))
    for end in range(len(done), len(whole)):
        table = read_table(Source("a", whole[:end], unfinished=True), NAMES, Faults())
        assert (table.cells["name"].tolist(), table.held_back) == (["Zoë"], end > len(done))


@given(st.lists(st.text("'=+-@a;,\"", min_size=1), min_size=1, max_size=8))
def test_exported_text_reads_back(names):
    text = csv_text(["name", "number"], [[name, 1] for name in names])
    assert read_table(Source("a", text.encode()), NAMES, Faults()).cells["name"].tolist() == names


def test_an_export_keeps_its_order_and_its_share_arriving(read):
    shots = read("run,outcome,file,row,ordered,arriving\n1,kill,a.csv,7,false,0.75\n")
    found = shots[["ordered", "arriving", "file", "file (log)", "row (log)"]]
    assert found.to_numpy().tolist() == [[False, 0.75, "log", "a.csv", "7"]]


PIECES = [b"", b",", b";", b'"', b"\n", b"\0", b"\xff", b"-", b"9e999", b"nan", b"[", b"*", b"<", b"=", b"99", b"0"]
DAMAGE = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 6), st.sampled_from(PIECES) | st.binary(max_size=3)),
    min_size=1,
    max_size=3,
)
WHOLE = {
    "shots": b"run,side,p_kill,targets,time,outcome\n1,blue,0.5,2,0:00:01,kill\n1,red,60%,,7,miss\n",
    "sequence": b"run;weapon;p_kill;sequence\n1;Long;0,5;KMMN\n1;Short;0,7;WU\n",
    "tally": b"run,shots,rolls,kills,targets\n1,8,6,2,2\n2,4,,1,\n",
    "workbook": workbook(Log=ROWS),
    "toml": b'logs = ["l*", { path = "log", blue.p_kill = 0.5 }]\n[blue]\nloadout = { A = 4 }\n'
    b'[columns]\nrun = "run"\n[outcomes]\nx = "kill"\n',
}


@pytest.mark.parametrize("kind", [*WHOLE, "sheet"])
@settings(max_examples=60)
@given(damage=DAMAGE)
def test_damaged_input_raises_only_our_error(tmp_path_factory, kind, damage):
    def damaged(data):
        for at, length, piece in damage:
            data = data[: at % len(data)] + piece + data[at % len(data) + length :]
        return data

    folder = tmp_path_factory.mktemp(kind)
    (folder / "log").write_bytes(CLEAN.encode())
    path = folder / ("trial.toml" if kind == "toml" else "log")
    path.write_bytes(repacked(WHOLE["workbook"], damaged) if kind == "sheet" else damaged(WHOLE[kind]))
    with suppress(HotwashError):
        trial = open_trial(path, 0.5)
        assert trial.luck["shots"].sum() == len(trial.shots)
