import csv
import io

import pytest

from hotwash import HotwashError
from hotwash.trial.writing import csv_text, write_output


def test_text_is_kept_but_cannot_start_a_formula():
    texts = {"=1": "'=1", "'+1": "''+1", "\t@a": "\t'@a", "\r-1": "\r'-1", "a\nb": "a\nb", "'a": "'a", "a\rb": "a\rb"}
    written = csv_text(["=name"], [[text] for text in [*texts, -1]])
    assert [cell for [cell] in csv.reader(io.StringIO(written, newline=""))] == ["'=name", *texts.values(), "-1"]


def test_an_output_replaces_only_with_force_and_never_an_input(tmp_path):
    path = tmp_path / "out.csv"
    write_output(path, b"first", force=False)
    with pytest.raises(HotwashError, match="--force"):
        write_output(path, b"second", force=False)
    with pytest.raises(HotwashError, match="being read"):
        write_output(path, b"second", force=True, inputs=[tmp_path / ".." / tmp_path.name / "out.csv"])
    assert path.read_bytes() == b"first"
    write_output(path, b"second", force=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"second"]


@pytest.mark.parametrize("name", [".", "gone/out.csv"])
def test_a_bad_place_is_named(tmp_path, name):
    with pytest.raises(HotwashError, match=r"not a file|Cannot write"):
        write_output(tmp_path / name, b"", force=True)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out.csv").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(HotwashError, match="No space"):
        write_output(path, b"new", force=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
