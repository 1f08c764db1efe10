"""What an expert promises: worlds that fit its view, and orders that owe nothing to what is hidden."""

from random import Random
from typing import Any

import msgspec

from flagplot.kernel import UMPIRE, Request, Sheet, Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.search import Search
from flagplot.testing.twins import Picture, compare, imagination

# Enough work to begin a trial or two, through every part of the expert.
_WORK = 150


def _thinking(system: AnySystem, state: Any, request: Request) -> Picture:
    sheet, expert = Game(system, Table(FastChance("")), state).blank_sheet(request), system.expert()
    assert expert
    before = msgspec.json.encode(sheet.view)
    why = Search(expert, sheet, Random(0), _WORK).write()
    assert msgspec.json.encode(sheet.view) == before, "the expert changed its view"
    return {"expert": repr([why, [line.text for line in sheet.lines]]), **imagination(system, sheet)}


def _check_fit(system: AnySystem, sheet: Sheet[Any], rng: Random) -> None:
    expert, request = system.expert(), sheet.request
    assert expert
    if not expert.budget(sheet.view, request):
        return
    game = Game(system, Table(FastChance("")), copy_of(expert.imagine(sheet.view, request, rng)))
    broken = list(system.invariants(game.state))
    assert not broken, f"{request.seat} imagines a state that cannot be: {broken}"
    assert request in game.requests, f"{request.seat} imagines a state in which it is not asked {request}"
    seen, imagined = (msgspec.to_builtins(each) for each in (sheet.view, game.view(request.seat)))
    differing = [name for name in seen | imagined if seen.get(name) != imagined.get(name)]
    assert not differing, f"{request.seat} imagines a state that does not fit its view's {differing}"


def check_expert(system: AnySystem, stored: bytes, rng: Random) -> None:
    """Try one seat that is asked, against a twin in which every secret differs and the scenario has none."""
    state: Any = msgspec.json.decode(stored, type=system.State)
    game, twin = Game(system, Table(FastChance("")), state), copy_of(state)
    if not (requests := [each for each in game.requests if each.seat != UMPIRE]):
        return
    for request in requests:
        _check_fit(system, game.blank_sheet(request), rng)
    request = rng.choice(requests)
    for disturb in system.secrets().values():
        disturb(twin, request.seat, rng)
    public = system if system.public_scenario == system.scenario else type(system)(system.public_scenario)
    compare(_thinking(system, state, request), _thinking(public, twin, request), request.seat, "a secret")
