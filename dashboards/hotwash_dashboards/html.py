"""A page as HTML. Everything is escaped; the templates in `assets/` hold the only markup."""

import json
import re
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from hotwash_dashboards import assets
from hotwash_dashboards.page import Block, Chart, Event, Page, Shots, Span, Table, Text, leaves, plain
from hotwash_dashboards.wording import counted

_MOST_SYMBOLS = 40
_JSON = json.JSONEncoder(separators=(",", ":"), default=vars)
_P_NAMES = {name: Markup("P<sub><i>_</i>{}</sub>").format(name[2:]) for name in ("P_kill", "P_intercept")}


def _text(text: Text) -> Markup:
    match text:
        case str():
            marked = escape(text)
            for name, typeset in _P_NAMES.items():
                marked = marked.replace(name, typeset) if name in text else marked
            return marked
        case Span():
            return Markup('<span class="{}">{}</span>').format(text.tone, _text(text.text))
        case Shots():
            shown, more = text.outcomes[:_MOST_SYMBOLS], len(text.outcomes) - _MOST_SYMBOLS
            said = ", ".join(counted(text.outcomes.count(each), each) for each in dict.fromkeys(text.outcomes))
            return Markup('<span class="shots {}" role="img" aria-label="{}" style="--shots:{}">{}{}</span>').format(
                text.tone,
                said or "no shots",
                len(shown),
                Markup("".join(f'<i class="{escape(outcome)}"></i>' for outcome in shown)),
                f" +{more:,}" if more > 0 else "",
            )
    return Markup().join(map(_text, text))


def _ending(name: str) -> tuple[str, str]:
    """A name, and the number or few letters that end it."""
    start = found.start() if (found := re.search(r"([\s_-]\w{1,3}|\s?\d{1,6})$", name)) else len(name)
    return name[:start], name[start:]


def _event(event: Event) -> str:
    fields = {name: value for name, value in vars(event).items() if name != "form" and (value or name == "inputs")}
    return _JSON.encode({"kind": type(event).__name__.lower(), **fields})


def _fills(block: Block) -> bool:
    """Whether a block takes the height that is left, rather than only what it needs."""
    return any(isinstance(leaf, Chart) or (isinstance(leaf, Table) and leaf.style != "short") for leaf in leaves(block))


def _ink(colour: str) -> str:
    """Black or white, whichever reads better on `colour`."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


_templates = Environment(
    loader=FileSystemLoader(assets.FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(
    text=_text, plain=plain, ending=_ending, event=_event, fills=_fills, ink=_ink, kind=lambda part: type(part).__name__
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def figures(page: Page) -> dict[str, Any]:
    """The page's figures, by the names that its HTML leaves room for."""
    return {block.name: block.figure for block in leaves(page.body) if isinstance(block, Chart)}
