"""A study's file. It is not read until its board asks, so it never slows the core boards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hotwash.trial.faults import Faults
from hotwash.trial.recall import Recalling
from hotwash.trial.source import Source, load
from hotwash.trial.table import Layout, Table, read_table

SYNTHETIC = "synthetic"


@dataclass(frozen=True, eq=False)
class Study(Recalling):
    """It outlasts a trial's snapshots for as long as its file is unchanged, and so does what it recalls."""

    path: Path
    stamp: object = None
    hide: Callable[[str], str] | None = None
    """In an anonymised trial, what replaces the call signs in a text."""

    @property
    def name(self) -> str:
        return self.hide(self.path.name) if self.hide else self.path.name

    @property
    def synthetic(self) -> bool:
        """Whether it is the demo's batch of simulation runs, which is made when it is first read."""
        return self.path.name == SYNTHETIC

    @cached_property
    def source(self) -> Source:
        if self.synthetic:
            from hotwash.trial.demo.make_drivers import batch

            return Source(self.name, batch().to_csv(index=False).encode())
        return load(self.path, self.name)

    def table(self, layout: Layout, faults: Faults) -> Table:
        table = read_table(self.source, layout, faults)
        if hide := self.hide:
            cells = table.cells.apply(lambda column: column.map(hide).astype("category"))
            return replace(table, cells=cells.rename(columns=hide))
        return table
