"""The manual leaves nothing out, and names nothing that is not there."""

import inspect
import re

import pytest

import hotwash
import hotwash_dashboards
import manual
from hotwash_dashboards.boards import BOARDS
from hotwash_dashboards.cli import commands

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)


def code_in(page):
    """Each span of code in the prose, and each line of a block."""
    lines = [line for block in manual.blocks(page) for line in block.text.splitlines()]
    return re.findall(r"`([^`]+)`", manual.prose(page)) + lines


def anchors(page):
    headings = re.findall(r"^#+ (.+)", manual.prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("package", [hotwash, hotwash_dashboards])
def test_every_exported_name_is_in_the_api_with_its_arguments(package):
    code = code_in(manual.DOCS / "api.md")
    for name in package.__all__:
        exported = getattr(package, name)
        if inspect.isclass(exported) and issubclass(exported, Exception):
            assert name in code
        else:
            calls = (found[1] for each in code if (found := re.fullmatch(rf"{name}\((.*)\)", each)))
            documented = [re.findall(r"(?:^|, )\**(\w+)", arguments) for arguments in calls]
            assert list(inspect.signature(exported).parameters) in documented, name


def test_every_command_is_listed():
    listed = re.findall(r"`hotwash ([a-z-]+)", manual.prose(manual.DOCS / "commands.md"))
    assert set(listed) == set(commands.commands)


def test_every_board_is_listed():
    listed = re.findall(r"^\| \[(.+)\]\(.+\) \| `(\w+)` \|", manual.prose(manual.DOCS / "boards.md"), re.MULTILINE)
    assert listed == [(board.title, board.name) for board in BOARDS]


def test_the_readme_leads_to_every_page():
    readme, *pages = manual.PAGES
    assert set(pages) <= {path for path, _ in manual.links(readme)}


@each_page
def test_commands_and_options_exist(page):
    for code in code_in(page):
        if found := re.match(r"hotwash ([a-z][a-z-]*)([^#]*)", code):
            options = {option for parameter in commands.commands[found[1]].params for option in parameter.opts}
            assert set(re.findall(r"(?<=[ \[])--?[a-z][a-z-]*", found[2])) <= options, code


@each_page
def test_links_and_images_resolve(page):
    for path, fragment in manual.links(page):
        assert path.exists(), path
        if fragment and path.suffix == ".md":
            assert fragment in anchors(path), f"{path.name}#{fragment}"


def test_every_image_is_shown():
    assert set((manual.DOCS / "images").iterdir()) == set(manual.images())


def test_ci_ends_with_the_readmes_test_command():
    last = manual.text(manual.ROOT / ".ci" / "run").splitlines(keepends=True)[-1]
    assert "pytest" in last and last in [block.text for block in manual.blocks(manual.PAGES[0])]
