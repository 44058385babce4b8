"""The templates, styles and scripts, and which of them make up the room."""

from pathlib import Path

FOLDER = Path(__file__).parent
ROOM_SCRIPTS = ("charts.js", "png.js", "patch.js", "forms.js", "room.js")
ROOM_STYLES = ("theme.css", "page.css", "room.css")


def joined(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)
