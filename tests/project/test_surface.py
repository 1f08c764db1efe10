import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import flagplot.systems
from tests.project.surface import MODULES, keeps, surface


def test_everything_that_a_release_offered_is_still_offered():
    releases = sorted((Path(__file__).parents[1] / "frozen").glob("*/surface.txt"))
    promised = {line for path in releases for line in path.read_text(encoding="utf-8").splitlines()}
    offered = surface()
    assert promised
    assert {line for line in promised - offered if not any(keeps(each, line) for each in offered)} == set()


def test_the_manual_lists_every_public_name():
    assert len(MODULES) == 8
    for module, names in MODULES.items():
        assert sorted(names) == sorted(import_module(module).__all__)


def private_names(source):
    """What a system's module takes from the rest of Flagplot that the manual does not list."""
    taken, packages = set(), {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            taken |= {(each.name, "") for each in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module == "flagplot":
            packages |= {each.asname or each.name: f"flagplot.{each.name}" for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            taken |= {(node.module or "", each.name) for each in node.names}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in packages:
            taken.add((packages[node.value.id], node.attr))
    return {
        f"{module}.{name}"
        for module, name in taken
        if re.match(r"flagplot\.(?!systems)", module) and name not in MODULES.get(module, ())
    }


def test_the_systems_import_public_names_only():
    paths = sorted(Path(flagplot.systems.__file__).parent.rglob("*.py"))
    assert paths
    assert {name for path in paths for name in private_names(path.read_text(encoding="utf-8"))} == set()


@pytest.mark.parametrize(
    "source",
    [
        "from flagplot.kernel.chance import FastChance",
        "from flagplot.kernel import chance",
        "from flagplot import kernel as k; k.chance.FastChance",
        "import flagplot.kernel.chance",
    ],
)
def test_a_private_import_is_caught_however_it_is_written(source):
    assert private_names(source)


@pytest.mark.parametrize(
    ("offered", "kept"),
    [
        ("f(a, b=, c=, *, seed=)", True),
        ("f(a=, b=, *, dice=, seed=)", True),
        ("f(a, b=, seed=)", True),
        ("f(a, b, *, seed=)", False),
        ("f(b=, a=, *, seed=)", False),
        ("f(a, *, b=, seed=)", False),
        ("f(a, b=)", False),
        ("f(a, b=, *, seed=, dice)", False),
        ("g(a, b=, *, seed=)", False),
    ],
)
def test_a_signature_may_grow_but_must_take_every_old_call(offered, kept):
    assert keeps(offered, "f(a, b=, *, seed=)") == kept
