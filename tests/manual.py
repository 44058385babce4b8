"""The manual's pages, and the examples and links in them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]

_BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    file: str
    text: str


def text(page: Path) -> str:
    return page.read_text(encoding="utf-8")


def blocks(page: Path) -> list[Block]:
    return [Block(*found) for found in _BLOCK.findall(text(page))]


def prose(page: Path) -> str:
    return _BLOCK.sub("", text(page))


def links(page: Path) -> list[tuple[Path, str]]:
    """The file of each relative link and image, and what follows its `#`."""
    targets = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, fragment) for path, fragment in targets]


def images() -> dict[Path, str]:
    return {path: fragment for page in PAGES for path, fragment in links(page) if path.suffix == ".png"}
