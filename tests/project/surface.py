"""What docs/programs.md promises, a line to a promise. To record a release's:

python -m tests.project.surface > tests/frozen/RELEASE/surface.txt
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

import typer

from flagplot.cli import application
from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.site import Site

PAGE = (Path(__file__).parents[2] / "docs" / "programs.md").read_text(encoding="utf-8")
# Where the types live that a program is handed but never imports.
RETURNED = [
    "analysis.comparison",
    "analysis.odds_grids",
    "analysis.study",
    "analysis.playtest.findings",
    "analysis.statistics",
    "campaign.storage.verify",
    "campaign.storage.records",
    "campaign.seats.access",
    "files.problems",
    "files.scenarios.settings",
    "geography.hex_routes",
    "kernel.forms.fields",
    "kernel.forms.sheet",
]


def table(heading):
    """Each row's first name in code, with the names in its last cell."""
    rows = PAGE.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    cells = [row.strip("| ").split("|") for row in rows]
    return {re.findall(r"`(.+?)`", each[0])[0]: re.findall(r"`(.+?)`", each[-1]) for each in cells}


MODULES, MEMBERS = table("Module"), table("Class")


def signature(thing):
    """Such as `(name, rule=, *, seed=)`, where = marks what may be left out."""
    parts = []
    for each in inspect.signature(thing).parameters.values():
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if each.kind == each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if each.name != "self":
            parts.append(stars + each.name + "=" * (each.default is not each.empty))
    return f"({', '.join(parts)})"


def has(kind, member):
    """A class's attribute, or one that its constructor sets."""
    sources = [inspect.getsource(base) for base in kind.__mro__ if base.__module__.startswith("flagplot")]
    return hasattr(kind, member) or any(
        re.search(rf"\bself\.{member}\b|\n    {member}: ", each) for each in sources
    )


def described(name, thing):
    if inspect.isroutine(thing) or hasattr(thing, "cache_info"):
        return name + signature(thing)
    return name


def of_class(name, kind):
    fields = getattr(kind, "__struct_fields__", ())
    usual = ["()", *(each for each in vars(kind) if not each.startswith("_") and each not in fields)]
    for member in MEMBERS.get(kind.__name__, [] if issubclass(kind, Exception) else usual):
        if member == "()":
            yield name + signature(kind if fields else kind.__init__)
        else:
            assert has(kind, member), f"{name} has no {member}"
            yield described(f"{name}.{member}", getattr(kind, member, None))


def python():
    imported = set()
    for module, names in MODULES.items():
        for name in names:
            thing = getattr(import_module(module), name)
            yield described(f"{module}.{name}", thing)
            if inspect.isclass(thing) and thing.__module__.startswith("flagplot"):
                imported.add(name)
                yield from of_class(f"{module}.{name}", thing)
    homes = [vars(import_module(f"flagplot.{each}")) for each in RETURNED]
    for name in MEMBERS.keys() - imported:
        yield from of_class(name, next(home[name] for home in homes if name in home))


def commands():
    for name, command in typer.main.get_command(application()).commands.items():
        yield f"flagplot {name}"
        for parameter in command.params:
            flags = parameter.opts + parameter.secondary_opts
            yield from (f"flagplot {name} {flag}" for flag in flags if flag.startswith("-"))


def routes():
    for route in create_app(Site(Folder(Path()), "")).routes:
        if route.path.startswith("/api/"):
            yield from (f"{method} {route.path}" for method in route.methods - {"OPTIONS"})


def surface():
    return {*python(), *commands(), *routes()}


def keeps(offered, promised):
    """Whether every call that was good for one line of the surface is good for another."""
    if "(" not in offered or "(" not in promised:
        return offered == promised
    (name, new), (old_name, old) = (line.removesuffix(")").split("(") for line in (offered, promised))
    new, old = ([part for part in each.split(", ") if part] for each in (new, old))
    bare = [part.rstrip("=") for part in new]
    placed = next((at for at, part in enumerate(old) if part.startswith("*")), len(old))
    return (
        name == old_name
        and bare[:placed] == [part.rstrip("=") for part in old[:placed]]
        and all(part in new or f"{part}=" in new for part in old if part != "*")
        and all(part in old or part.endswith("=") or part.startswith("*") for part in new)
    )


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
