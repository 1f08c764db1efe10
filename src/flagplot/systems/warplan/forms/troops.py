"""The orders to ship troops, to invade and to march."""

from collections.abc import Sequence

from flagplot.geography import flood
from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.sailing import pick_course, pick_mode, short_of_transports, troop_options
from flagplot.systems.warplan.forms.staff import Staff, cannot_fight, short_of_craft
from flagplot.systems.warplan.state import Group, passengers, troops_at


def may_ship(staff: Staff) -> bool:
    return any(troops.ready and troops.hex in staff.atlas.ports for troops in staff.view.troops.values())


def may_invade(staff: Staff) -> bool:
    return any(troops.aboard for troops in staff.view.troops.values())


def may_march(staff: Staff) -> bool:
    return any(troops.ready and not troops.aboard for troops in staff.view.troops.values())


def ship(staff: Staff, ask: Ask) -> orders.Ship:
    """WP19.2: troops that are ready in a port sail in transports, usually in raid mode."""
    ashore = {key: each for key, each in staff.view.troops.items() if each.hex in staff.atlas.ports}

    def bar(key: str) -> Refusal | None:
        if not ashore[key].ready:
            return Refusal(f"{ashore[key].name} has moved this turn.", "WP19.2")
        return short_of_transports(staff, [ashore[key]])

    keys = ask.several("troops", "Troops", troop_options(ashore.values()), least=1, bar=bar, rule="WP19.2")
    first, *_ = sailing = [ashore[key] for key in keys]
    if any(each.hex != first.hex for each in sailing):
        raise Refusal("Troops that sail together must be in the same port.", "WP19.2")
    if refusal := short_of_transports(staff, sailing):
        raise refusal
    ships = [Group("", "The transports", first.country, first.side, "transport", first.hex, 1, supply=1)]
    course = pick_course(staff, ask, ships, staff.house.scale.move, "WP6")
    raid = course[-1] not in staff.atlas.ports and pick_mode(ask, raid=True)
    ask.show(lambda: previews.passage(staff, ships, course, raid, sailing))
    return orders.Ship(keys, course, raid)


def invade(staff: Staff, ask: Ask) -> orders.Invade:
    """WP19.3: troops land in their fleet's hex or one beside it."""
    atlas = staff.atlas

    def beaches(at: str) -> list[str]:
        shore = [each for each in (at, *atlas.by_sea(at)) if each in atlas.land]
        return [
            each
            for each in shore
            if each not in atlas.ports or staff.theatre.holder(staff.view, each) != staff.side
        ]

    def bar(fleet: Sequence[Group]) -> Refusal | None:
        if not (landing := passengers(staff.view, fleet)):
            return Refusal("That fleet carries no troops.", "WP19")
        adrift = (
            None
            if beaches(fleet[0].hex)
            else Refusal("There is no coast to land on beside that fleet.", "WP19")
        )
        return cannot_fight(fleet, "an invasion") or short_of_craft(staff, landing) or adrift

    def unlisted(typed: str) -> Refusal | None:
        at = staff.hex_meant(typed)
        return (
            Refusal(f"{atlas.label(at)} is not a coast that this fleet can land on.", "WP19") if at else None
        )

    fleet = staff.pick_fleet(ask, bar, staff.at_sea())
    at = fleet[0].hex
    beach = ask.pick("at", "Land at", beaches(at), describe=staff.place, unlisted=unlisted, rule="WP19")
    ask.show(lambda: previews.assault(staff, passengers(staff.view, fleet), at, beach, by_sea=True))
    return orders.Invade(at, beach)


def hostile(staff: Staff) -> set[str]:
    """WP20.2: the land hexes that must be fought for: enemy troops', and every port that is not friendly."""
    held = {mark.hex for mark in staff.view.landmarks if mark.arm == "troops"}
    return held | (set(staff.view.holders) - set(staff.theatre.ports(staff.view, staff.side)))


def marches(staff: Staff, start: str) -> list[str]:
    """WP20.2: the hexes that troops can march to, and the hostile ones beside them that they can attack."""
    held, roads = hostile(staff), staff.atlas.by_land
    free = flood([start], lambda at: [to for to in roads(at) if to not in held], staff.house.ashore.march)
    return [*list(free)[1:], *(at for at in roads(start) if at in held)]


def march(staff: Staff, ask: Ask) -> orders.March:
    """WP20.2: troops that are ready march, or attack a hex beside them."""
    ashore = {key: troops for key, troops in staff.view.troops.items() if not troops.aboard}

    def describe(key: str) -> Option:
        troops = ashore[key]
        return Option(
            troops.name,
            place=troops.hex,
            counter=key,
            note=f"{staff.atlas.label(troops.hex)}, strength {troops.strength}",
        )

    def bar(key: str) -> Refusal | None:
        return None if ashore[key].ready else Refusal(f"{ashore[key].name} has moved this turn.", "WP20")

    def unlisted(typed: str) -> Refusal | None:
        at, limit = staff.hex_meant(typed), staff.house.ashore.march
        text = f"{staff.atlas.label(at)} is out of reach. Troops march {limit} hexes, or attack at range 1."
        return Refusal(text, "WP20") if at else None

    troops = ashore[ask.pick("troops", "Troops", ashore, describe=describe, bar=bar)]
    to = ask.pick(
        "to", "To", marches(staff, troops.hex), describe=staff.place, unlisted=unlisted, rule="WP20"
    )
    together = [each for each in troops_at(staff.view, troops.hex) if each.ready]
    ask.show(
        lambda: (
            previews.assault(staff, together, troops.hex, to, by_sea=False)
            if to in hostile(staff)
            else [previews.route(staff, [troops.hex, to])]
        )
    )
    return orders.March(troops.key, to)
