"""The manual's examples run, and its links and the tests that it names exist."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from flagplot.campaign import Campaign
from flagplot.files import load_scenario
from flagplot.files.scenarios.copying import copy_scenario
from flagplot.files.tables.export import scenario_table

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These wait for a person or for other machines. Their own tests run them.
ELSEWHERE = re.compile(r"flagplot serve|--scheduler")
# Files that a page takes its reader to have already.
READERS_OWN = {
    "bots.md": lambda blocks: Path("sea_dog.py").write_text(blocks[1][1], encoding="utf-8"),
    "close-action.md": lambda blocks: Path("chart.xlsx").write_bytes(
        scenario_table(load_scenario("close-action").scenario, "chart", "xlsx")
    ),
    "file-format.md": lambda blocks: Campaign.create("c.flagplot", load_scenario("blockade")).close(),
    "designing.md": lambda blocks: shorter_duel(Path("my-duel")),
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def shorter_duel(folder):
    copy_scenario("pax-victoria-duel", folder)
    path = folder / "scenario.toml"
    path.write_text(re.sub(r"\nturns = \d+", "\nturns = 3", path.read_text("utf-8")), "utf-8")


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def shortened(command):
    """The same study, of two games."""
    return re.sub(r"--games \d+", "--games 2", command)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, flagplot):
    blocks = blocks_of(page)
    READERS_OWN.get(page.name, len)(blocks)
    for language, text in blocks:
        for line in text.splitlines():
            if line.startswith("flagplot ") and not ELSEWHERE.search(line):
                ran = flagplot(*shlex.split(shortened(line), comments=True)[1:])
                assert ran.status == 0, f"{line}\n{ran.err}"
        if language == "toml" and text.startswith("extends"):
            Path("mine.toml").write_text(text, encoding="utf-8")
            assert load_scenario("mine.toml").scenario.title
    if script := "\n".join(text for language, text in blocks if language == "python"):
        Path("example.py").write_text(script, encoding="utf-8")
        ran = subprocess.run(
            [sys.executable, "example.py", "c.flagplot"], capture_output=True, text=True, check=False
        )
        assert ran.returncode == 0, ran.stderr


@each_page
def test_a_pages_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page_and_the_tests_named_exist():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
    sources = [*(ROOT / "tests").rglob("*.py"), *(ROOT / "src" / "flagplot" / "testing").glob("*.py")]
    tests = {
        name for path in sources for name in re.findall(r"def (test_\w+)", path.read_text(encoding="utf-8"))
    }
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "testing.md").read_text(encoding="utf-8")))
    assert named
    assert named - tests == set()
