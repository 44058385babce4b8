"""What a study's board shows until the trial has its file."""

from collections.abc import Mapping

from hotwash_dashboards.page import Button, Buttons, Column, Do, Page, Row, Stack, Table


def no_file(question: str, files: Mapping[str, Mapping[str, str]]) -> Page:
    """`files` gives, for each key of `[studies]`, what its columns mean. The board's `download` gives `KEY.csv`."""
    names = [f"{key}.csv" for key in files]
    rows = [Row([f"{key}.csv", *column]) for key, columns in files.items() for column in columns.items()]
    templates = [Button(f"Download {name}", Do("download", file=name)) for name in names]
    columns = [Column("File"), Column("Column"), Column("Meaning")]
    return Page(
        question,
        f"To find out, fill in {' and '.join(names)} and save in the trial's folder. This board then fills by itself.",
        Stack([Buttons(templates, large=True), Table("template", columns, rows)]),
    )
