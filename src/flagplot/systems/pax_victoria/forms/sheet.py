"""One line of a turn's order sheet: a verb, and then that verb's own form."""

from collections.abc import Callable

from flagplot.kernel import Ask, Refusal
from flagplot.systems.pax_victoria.forms import home, land, sea
from flagplot.systems.pax_victoria.forms.desk import Desk

VERBS: dict[str, tuple[str, Callable[[Desk, Ask], object]]] = {
    "move": ("Move", land.move),
    "attack": ("Attack", land.attack),
    "sail": ("Sail", sea.sail),
    "build": ("Build", home.build),
    "restore": ("Restore", home.restore),
    "cancel": ("Cancel a work", home.cancel),
    "declare": ("Declare war or peace", home.declare),
    "treaty": ("Propose a treaty", home.treaty),
    "sign": ("Sign a treaty", home.sign),
    "sell": ("Sell trade cards", home.sell),
    "give": ("Give a card", home.give),
    "prefer": ("Set a standing preference", home.prefer),
}
# A real sheet is mostly moves, and so is a random one.
_OFTEN = (*VERBS, *["move", "sail"] * 24, *["attack"] * 4, "build")


def _pointless(desk: Desk, verb: str) -> Refusal | None:
    """Why a verb is not offered this turn."""
    if verb in ("build", "restore") and desk.world.powers[desk.nation].collapsed:
        return Refusal("Your economy has collapsed.", "PG7.3")
    if verb == "restore" and not any(unit.half for unit in desk.army.values()):
        return Refusal("None of your units is flipped.", "PG7")
    if verb == "attack" and not desk.targets:
        return Refusal("No other nation's unit is within reach.", "PL2.1")
    if verb == "cancel" and not desk.cabinet.works:
        return Refusal("No work is waiting from an earlier turn.", "PG2")
    if verb == "sign" and not home.unsigned(desk):
        return Refusal("No treaty awaits your signature.", "PG4")
    if verb in ("sell", "give") and not desk.cabinet.cards:
        return Refusal("You have no trade cards.", "PG5")
    return None


def _label(verb: str) -> str:
    return VERBS[verb][0]


def order(desk: Desk, ask: Ask) -> object:
    if not desk.verbs:
        desk.verbs = [verb for verb in VERBS if not _pointless(desk, verb)]
    verb = ask.pick(
        "order",
        "Order",
        desk.verbs,
        describe=_label,
        unlisted=lambda typed: _pointless(desk, typed.casefold()),
        often=_OFTEN,
    )
    return VERBS[verb][1](desk, ask)
