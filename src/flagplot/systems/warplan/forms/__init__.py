"""The one form of a turn: a verb, and then that order's own questions. It sees only the seat's view."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import attacking, logistics, night, sailing, standing, troops
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.theatre import Theatre


class Verb(NamedTuple):
    """`open` says whether there is anything to give the order to, and `lack` what is missing if not.

    An order that is not `used` in a scenario is left off its list. That depends on the theatre, and on
    whether there are troops.
    """

    label: str
    form: Callable[[Staff, Ask], orders.Order]
    open: Callable[[Staff], object]
    lack: str
    rule: str
    used: Callable[[Theatre, bool], object] = lambda *_: True


def _armies(theatre: Theatre, troops: bool) -> bool:
    return troops


_NO_BUILDER = "No country of yours can build anything now."
_ALIASES = {"programme": ("program",)}
VERBS = {
    "move": Verb("Move", sailing.move, sailing.may_move, "No group has a point left.", "WP6"),
    "patrol": Verb(
        "Patrol",
        standing.patrol,
        standing.may_patrol,
        "It takes an open lane and a group to patrol it.",
        "WP6.3",
        lambda theatre, _: theatre.lanes,
    ),
    "attack": Verb("Attack", attacking.attack, Staff.at_sea, "A fleet must put to sea to attack.", "WP6"),
    "strike": Verb(
        "Air strike",
        attacking.strike,
        attacking.may_strike,
        "No air group is ready with a target in range.",
        "WP14",
    ),
    "night": Verb(
        "Night mission", night.night, night.may_go, "No group is in port with both points.", "WP11"
    ),
    "ship": Verb(
        "Ship troops",
        troops.ship,
        troops.may_ship,
        "No troops are ready in a port.",
        "WP19.2",
        lambda theatre, troops: theatre.house.transport and troops,
    ),
    "invade": Verb("Invade", troops.invade, troops.may_invade, "No troops are at sea.", "WP19", _armies),
    "march": Verb(
        "March", troops.march, troops.may_march, "No troops are ashore and ready.", "WP20", _armies
    ),
    "mode": Verb("Change mode", sailing.mode, Staff.at_sea, "No fleet is at sea.", "WP10"),
    "refuel": Verb("Refuel", sailing.refuel, Staff.at_sea, "No fleet is at sea.", "WP7"),
    "rebase": Verb("Rebase aircraft", logistics.rebase, Staff.ready_wings, "No air group is ready.", "WP14"),
    "escort": Verb(
        "Assign escorts", logistics.escort, logistics.may_escort, "You have no escorts for a lane.", "WP21"
    ),
    "build": Verb("Build", logistics.build, logistics.builders, _NO_BUILDER, "WP3"),
    "programme": Verb("Keep building", standing.programme, logistics.builders, _NO_BUILDER, "WP3.5"),
    "research": Verb(
        "Research",
        standing.research,
        standing.researchers,
        "There is nothing left to research in time.",
        "WP3.2",
        lambda theatre, _: theatre.research,
    ),
    "run": Verb("Run until needed", standing.run, standing.may_run, "This is the last turn.", "WP6.4"),
    "end": Verb("End the turn", standing.end, lambda _: True, "", ""),
}


@lru_cache(maxsize=16)
def _options(theatre: Theatre, troops: bool) -> dict[str, Option]:
    used = (name for name, verb in VERBS.items() if verb.used(theatre, troops))
    return {name: Option(VERBS[name].label, aliases=_ALIASES.get(name, ())) for name in used}


def order(staff: Staff, ask: Ask) -> orders.Order:
    def bar(name: str) -> Refusal | None:
        verb = VERBS[name]
        return None if verb.open(staff) else Refusal(verb.lack, verb.rule)

    def unlisted(name: str) -> Refusal | None:
        verb = VERBS.get(name.casefold())
        return Refusal(f"This scenario has no use for the order “{verb.label}”.", verb.rule) if verb else None

    used = _options(staff.theatre, bool(staff.view.troops or staff.theatre.scenario.troops))
    return VERBS[ask.pick("order", "Order", used, bar=bar, unlisted=unlisted)].form(staff, ask)
