"""Forces and contacts in words, for reports, forms and pages alike."""

from collections import Counter
from collections.abc import Iterable, Sequence

from flagplot.kernel import counted, listed
from flagplot.systems.warplan.combat.fire import Hull
from flagplot.systems.warplan.house import ROLES
from flagplot.systems.warplan.scenario import Event
from flagplot.systems.warplan.state import FULL, ROUGH, Contact, Group, Sighting, Troops, Wing

_WARES = {
    "air": "air group",
    "troops": "division",
    "escorts": "escort point",
    "merchants": "merchant point",
    "transports": "transport point",
    "landing-craft": "landing craft",
    "oilers": "oiler",
}


def ware_name(ware: str) -> str:
    return _WARES.get(ware) or f"{ware.replace('-', ' ')} group"


def wares(ware: str, amount: int) -> str:
    return f"a division of strength {amount}" if ware == "troops" else counted(amount, ware_name(ware))


def names(units: Iterable[Group | Wing | Troops | Sighting]) -> str:
    return listed(unit.name for unit in units)


def make_up(fleet: Sequence[Group | Sighting | Hull]) -> str:
    """Such as "1 carrier group and 2 battle groups"."""
    in_order = sorted(fleet, key=lambda group: ROLES.index(group.kind))
    kinds = Counter(group.model or group.kind for group in in_order)
    return listed(wares(kind, number) for kind, number in kinds.items())


def fleet_name(fleet: Sequence[Group] | Sequence[Sighting]) -> str:
    """A fleet goes by its foremost group."""
    groups: Sequence[Group | Sighting] = fleet
    flagship = min(groups, key=lambda group: ROLES.index(group.kind))
    return f"{flagship.name}'s fleet" if len(fleet) > 1 else flagship.name


def kind_name(group: Group) -> str:
    return (group.model or group.kind).replace("-", " ")


def contact_name(contact: Contact) -> str:
    if contact.grade == FULL:
        return make_up(contact.groups)
    if contact.grade == ROUGH:
        return f"a {contact.size} {'submarine' if contact.submarines else 'surface'} force"
    return "something"


def event_words(event: Event) -> tuple[str, ...]:
    """What an event adds to its country."""
    gains = [
        words
        for amount, words in (
            (event.income, f"{event.income} production a turn"),
            (event.shipyards, counted(event.shipyards, "shipyard")),
            (event.escorts, wares("escorts", event.escorts)),
            (event.merchants, wares("merchants", event.merchants)),
        )
        if amount
    ]
    said = (f"{event.country} gains {listed(gains)}.",) if gains else ()
    return (
        (*said, f"It needs {event.needs} more merchant points to arrive each turn.") if event.needs else said
    )
