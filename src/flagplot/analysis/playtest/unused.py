"""Rules that never fire, events that never happen and orders that are never given."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress

from flagplot.analysis.playtest.findings import Finding
from flagplot.analysis.playtest.trials import UNRESTRICTED, Trials
from flagplot.kernel import counted
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.rulebook import Rule, rulebook

_REPORTING = re.compile("report|tell|announce")


def unused(trials: Trials) -> Iterator[Finding]:
    """Find the rules, events and orders that never occur.

    Many rules only describe, so a rule can fire only if the system's code has a report that cites it.
    """
    survey, games = trials.survey, counted(len(trials.base), "game")
    game = trials.example(UNRESTRICTED, next(iter(trials.base)))
    sources = dict(_sources(type(trials.system)))
    # No bot uses the umpire's overrides.
    cited, tallied = _mentions(code for name, code in sources.items() if not name.endswith(".overrides"))
    code = "".join(sources.values())
    tallies = dict.fromkeys(tallied, 0)
    for each in trials.base.values():
        tallies |= {name: tallies.get(name, 0) + abs(count) for name, count in each.tallies.items()}
    for name in sorted(name for name, count in tallies.items() if not count):
        yield Finding("unused", name, f"There were no “{name}” in {games}.", False, game)
    fired = {*survey.rules, *(rule.partition(".")[0] for rule in survey.rules)}
    for number, rule in rulebook(type(trials.system), trials.system.rule_figures()).items():
        if number not in fired and number in cited:
            yield Finding("unused", number, f"{number} never fired in {games}. {_gist(rule)}", False, game)
        elif number not in fired and not rule.is_part and not re.search(rf"\b{number}\b", code):
            yield Finding("unused", number, f"No code cites {number}. {_gist(rule)}", False, game)
    used = {order for _, order in survey.given + survey.defaults}
    for verb in dict.fromkeys(verb for side, verb in survey.verbs if side in trials.sides):
        if verb not in used:
            yield Finding("unused", verb, f"No bot gave the order “{verb}” in {games}.", False, game)


def _gist(rule: Rule) -> str:
    words = re.sub(r"[*`]", "", rule.opening)
    return f"It begins: “{textwrap.shorten(words, 100, placeholder='…')}”"


def _sources(system: type[AnySystem]) -> Iterator[tuple[str, str]]:
    """The name and the code of each module in a system's package."""
    home = sys.modules[system.__module__].__package__ or system.__module__
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(f"{home}."):
            with suppress(OSError, TypeError):
                yield name, inspect.getsource(module)


def _mentions(sources: Iterable[str]) -> tuple[set[str], set[str]]:
    """The texts that some code passes to its reports, and the names that it tallies."""
    cited: set[str] = set()
    tallied: set[str] = set()
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        if name.endswith("table.count") and call.args:
            tallied.update(_texts(call.args[0]))
        elif _REPORTING.search(name.rpartition(".")[2]):
            arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
            cited.update(text for argument in arguments for text in _texts(argument))
    return cited, tallied


def _texts(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _texts(node.body) + _texts(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
