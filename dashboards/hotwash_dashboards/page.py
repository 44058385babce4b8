"""A page: what a board says, as plain data. The room and the terminal each draw it their own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Tone = Literal["", "quiet", "strong", "blue", "red", "accent", "lucky", "unlucky"]


@dataclass(frozen=True)
class Span:
    text: str
    tone: Tone


@dataclass(frozen=True)
class Shots:
    """A symbol for each shot."""

    outcomes: Sequence[str]
    tone: Tone = ""


Text: TypeAlias = "str | Span | Shots | Sequence[Text]"
"""Always shown as typed: nothing in it is markup."""


@dataclass(frozen=True)
class Set:
    """An event: give inputs these values, on this board or on another."""

    inputs: Mapping[str, Any]
    board: str | None = None
    append: bool = False
    """Add to the end of what the inputs hold, so that quick taps all count."""
    form: "Form | None" = None
    """Asked first. Its fields are more inputs, and it stays open with the reason if they cannot be used."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "lines", "pick", "file"] = "text"
    value: str = ""
    """What it starts with. For a file, the most bytes allowed."""
    hint: str = ""
    options: Sequence[tuple[str, str]] = ()
    """(value, label) pairs: the choices of a `pick`, or suggestions for a `text`."""
    wide: bool = False
    needed: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[Field]
    submit: str
    note: str = ""


@dataclass(frozen=True)
class Record:
    """An event: put `entry` in the journal, with whatever `form` adds to it, and `then` change the inputs."""

    entry: Mapping[str, Any]
    form: Form | None = None
    then: Set | None = None


@dataclass(frozen=True)
class Do:
    """An event: one of the room's own jobs."""

    action: Literal["open", "export", "close", "download"]
    form: Form | None = None
    file: str = ""
    """For `download`: the name to ask the board's `download` for."""


Event: TypeAlias = Set | Record | Do


@dataclass(frozen=True)
class Cell:
    text: Text
    event: Event | None = None
    picked: bool = False
    shade: float | None = None
    """From 0 (none) to 1 (deepest)."""
    line: Sequence[Literal["below", "left"]] = ()


@dataclass(frozen=True)
class Row:
    cells: Sequence["Text | Cell | Button"]
    event: Event | None = None
    picked: bool = False


@dataclass(frozen=True)
class Column:
    title: str
    kind: Literal["text", "number", "name"] = "text"
    """A `name` is the user's text, and may be cut short on screen."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    title: Text = ""
    key: Text = ""
    """What the shading or lines mean, for wherever they are drawn."""
    style: Literal["list", "grid", "short"] = "list"
    """A `list` scrolls in the space there is, a `grid` fills it, and a `short` one is shown whole."""


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    figure: dict[str, Any]
    """Plotly's `data` and `layout`, with colours from `charts.colour`."""


@dataclass(frozen=True)
class Notes:
    lines: Sequence[Text]


@dataclass(frozen=True)
class Card:
    question: Text
    answer: Text
    detail: Text = ""


@dataclass(frozen=True)
class Button:
    label: Text
    event: Event | None
    """None greys it out."""
    picked: bool = False
    key: str = ""
    """A letter that presses it."""


@dataclass(frozen=True)
class Buttons:
    buttons: Sequence[Button]
    label: Text = ""
    after: Text = ""
    large: bool = False


@dataclass(frozen=True)
class Stack:
    """Blocks one above another. Charts and lists share the height that the rest leave."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Split:
    """Blocks side by side, sharing the width by `shares`."""

    blocks: Sequence["Block"]
    shares: Sequence[float] = ()


Block: TypeAlias = Table | Chart | Notes | Card | Buttons | Stack | Split


@dataclass(frozen=True)
class Method:
    """How the numbers are worked out, and the Python that gives the same ones."""

    paragraphs: Sequence[str]
    python: str


@dataclass(frozen=True)
class Page:
    headline: Text
    lead: Text = ""
    body: Block = field(default_factory=lambda: Stack([]))
    method: Method | None = None
    assumes: str = ""
    actions: Sequence[Button] = ()
    """Shown beside the controls."""
    chosen: Mapping[str, Any] = field(default_factory=dict)
    """Values that the board chose for inputs left open, for their controls to show."""
    idle: Sequence[str] = ()
    """Inputs that do nothing to this page, whose controls are put away."""
    held: Mapping[str, Any] = field(default_factory=dict)
    """Inputs to keep as they are if the trial changes, so that the presenter is not pulled off this page."""
    pending: bool = False
    """Slow work is under way, so the room keeps asking for the page."""


SYMBOLS = {"kill": "●", "miss": "○", "no-intercept": "–", "wasted": "×", "unknown": "?"}


def plain(text: "Text | Cell | Button") -> str:
    match text:
        case str():
            return text
        case Span() | Cell():
            return plain(text.text)
        case Button():
            return ""
        case Shots():
            return "".join(SYMBOLS[outcome] for outcome in text.outcomes)
    return "".join(map(plain, text))


def leaves(block: Block) -> list[Block]:
    """The blocks inside any stacks and splits, in reading order."""
    if isinstance(block, Stack | Split):
        return [leaf for inner in block.blocks for leaf in leaves(inner)]
    return [block]
