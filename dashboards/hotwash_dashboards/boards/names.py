"""Long names for things shown side by side, cut so that the room can still tell them apart."""

from collections.abc import Sequence

from hotwash_dashboards.wording import clipped

_SEEN_IN_A_CELL = 16


def told_apart(names: Sequence[str], most: int = 24) -> list[str]:
    """As `clipped`, but names that differ only in the middle show the middle, or failing that their place."""
    short = [clipped(name, most) for name in names]

    def middle(name: str) -> str:
        alike = [other for other in names if clipped(other, most) == clipped(name, most)]
        same = next((at for at in range(len(name)) if len({other[at : at + 1] for other in alike}) > 1), len(name))
        start = name.rfind(" ", 0, same) + 1
        return clipped("…" * (start > 0) + name[start:], most)

    short = [cut if short.count(cut) == 1 else middle(name) for name, cut in zip(names, short, strict=True)]
    return [cut if short.count(cut) == 1 else f"{at}: {clipped(cut, most - 4)}" for at, cut in enumerate(short, 1)]


def in_cells(names: Sequence[str], short: Sequence[str]) -> list[str]:
    """A table cuts off the end of a long name. So names that start alike take their `short` form."""
    starts = [name[:_SEEN_IN_A_CELL] for name in names]
    return [name if starts.count(start) == 1 else cut for name, cut, start in zip(names, short, starts, strict=True)]
