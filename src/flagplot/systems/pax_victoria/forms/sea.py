"""The order for a ship: where to sail, and what to do there."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from flagplot.display import Route
from flagplot.kernel import Ask, Option, Refusal, counted, slug
from flagplot.systems.pax_victoria.calculators import sea_fight
from flagplot.systems.pax_victoria.forms.desk import Desk, figures
from flagplot.systems.pax_victoria.home.economy import trades_in
from flagplot.systems.pax_victoria.orders import Sail
from flagplot.systems.pax_victoria.sea.actions import MISSIONS, battle_between, first_choice
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import Ship, kind_name

_LABELS = {"patrol": "Patrol", "battle": "Seek battle", "hunt": "Hunt Raiders", "raid": "Raid Merships"}
_EXCLUDES = {"battle": "raid", "raid": "battle"}


def sail(desk: Desk, ask: Ask) -> Sail:
    board, navy = desk.board, desk.navy

    desk.count_off(ask, "ship", len(navy))
    tag = ask.pick(
        "ship",
        "Ship",
        navy,
        describe=lambda each: desk.option(navy[each]),
        bar=partial(_unfit, desk, ask),
        often=desk.ships,
        rule="PN3",
    )
    ship, reach = navy[tag], desk.passages(tag)

    def describe(at: str) -> Option:
        note = "port" if at in board.ports else "HQ" if at in desk.hqs else ""
        note = "where it is" if at == ship.at else note
        return Option(board.names[at], place=board.spot(at), note=note)

    def too_far(typed: str) -> Refusal | None:
        named = [
            at for at in board.sailing if f"{at}-".startswith(f"{slug(typed)}-") or board.spot(at) == typed
        ]
        if not named or any(at in reach for at in named):
            return None
        if ship.at in board.zones and ship.at not in desk.hqs and ship.kind != "raider":
            how = "From a zone with no HQ it can reach only the next HQ zone, a friendly port, or home."
        else:
            how = "A ship stops in the first zone with no HQ of yours, and puts in only at friendly ports."
        return Refusal(f"{ship.label} cannot go that far. {how}", "PN3")

    to = ask.pick("to", "To", list(reach), describe=describe, unlisted=too_far, rule="PN3")
    ask.claim(tag)
    if to != ship.at:
        ask.show(lambda: [Route(_way(desk, reach, to), "move", desk.nation)])
    if ship.kind == "mership" and to in board.zones:
        trade = (
            "Earns a trade card each turn there"
            if trades_in(desk.world, desk.nation, to)
            else "Earns nothing there"
        )
        ask.show(lambda: [f"{trade} (PG5.1)."])
    elif to in board.zones and to not in desk.hqs and ship.kind == "fleet":
        ask.show(lambda: _no_hq(ask, to))
    order = (
        Sail(ship.id, to) if ship.kind not in MISSIONS or to in board.ports else _mission(desk, ask, ship, to)
    )
    company = _company(desk, ask, ship, to)
    if any(each.kind == "naval-hq" for each in (ship, *company)):
        ask.claim(("hq", to))
    return replace(order, company=tuple(each.id for each in company)) if company else order


def _unfit(desk: Desk, ask: Ask, tag: str) -> Refusal | None:
    if desk.navy[tag].damage >= CRIPPLED:
        return Refusal(f"{desk.navy[tag].label} must stay in port until some damage is mended.", "PN9")
    return desk.busy(ask, tag)


def _company(desk: Desk, ask: Ask, ship: Ship, to: str) -> list[Ship]:
    """The ships that lie with this one and are to sail with it."""
    navy, others = desk.navy, list(desk.berthed[ship.at])
    others.remove(ship.tag)
    if not others:
        return []

    def left_behind(tag: str) -> Refusal | None:
        if (refusal := _unfit(desk, ask, tag)) or to in desk.passages(tag):
            return refusal
        return Refusal(f"{navy[tag].label} cannot go that far.", "PN3")

    tags = ask.several(
        "with",
        "Sailing with it",
        others,
        describe=lambda each: replace(desk.option(navy[each]), note=figures(desk.world, navy[each])),
        bar=left_behind,
        rule="PN3",
    )
    for tag in tags:
        ask.claim(tag)
        ask.claim(("ordered", "ship"))
    return [navy[tag] for tag in tags]


def _no_hq(ask: Ask, zone: str) -> Iterator[str]:
    if not ask.claimed(("hq", zone)) and (("hq", zone), 1) not in ask.claims:
        yield "To sail further next turn, it will need a Naval HQ there too (PN3)."


def _way(desk: Desk, reach: dict[str, str], to: str) -> list[str]:
    return [*(_way(desk, reach, reach[to]) if reach[to] else ()), desk.board.spot(to)]


def _mission(desk: Desk, ask: Ask, ship: Ship, zone: str) -> Sail:
    world = desk.world
    action, prey = MISSIONS[ship.kind]

    def barred(mission: str) -> Refusal | None:
        if mission in _EXCLUDES and ask.claimed((_EXCLUDES[mission], zone)):
            return Refusal(f"You cannot both raid and seek battle in {desk.board.place(zone)}.", "PN4")
        if mission != "patrol" and not (world.powers[desk.nation].enemies or ask.claimed("war")):
            return Refusal("You are at war with nobody. Declare it on an earlier line.", "PG4.2")
        return None

    missions = ("patrol", action)
    mission = ask.pick(
        "mission", "Mission", missions, describe=_LABELS.__getitem__, bar=barred, default="patrol", rule="PN4"
    )
    targets = desk.prey(zone, prey)
    if mission == "patrol":
        if foe := next((each for each in targets.values() if desk.at_war(ask, each.nation)), None):
            ask.show(lambda: [f"It will not attack {world.name(foe)} there, unless you change its mission."])
        return Sail(ship.id, zone)
    ask.claim((mission, zone))
    if not targets:
        ask.show(
            lambda: [f"No enemy {kind_name(prey)} is in sight there. It will attack any that comes (PN4)."]
        )
        return Sail(ship.id, zone, mission)

    def at_peace(key: str) -> Refusal | None:
        return (
            None
            if key == "any" or desk.at_war(ask, targets[key].nation)
            else desk.not_at_war(targets[key].nation)
        )

    def describe(key: str) -> Option:
        if key == "any":
            return Option("Whichever is there", note="the box's holder first, then the weakest")
        return Option(world.name(targets[key]), counter=targets[key].id, note=figures(world, targets[key]))

    named = targets.get(
        ask.pick(
            "target", "Target", ["any", *targets], describe=describe, bar=at_peace, default="any", rule="PN10"
        )
    )
    ask.show(
        lambda: _odds(
            desk, ship, [named] if named else [each for key, each in targets.items() if not at_peace(key)]
        )
    )
    return Sail(ship.id, zone, mission, named.id if named else "")


def _odds(desk: Desk, ship: Ship, targets: list[Ship]) -> Iterator[Any]:
    if not targets:
        yield "It will attack any enemy that it meets there (PN4)."
        return
    target, house = first_choice(targets), desk.house
    odds = sea_fight(battle_between(desk.world, ship, target)).odds()
    gain = ""
    if ship.kind == "fleet" and house.points.sea_victory:
        gain = f" A win scores {counted(house.points.sea_victory, 'point')}."
    elif ship.kind == "raider" and house.prize:
        gain = f" A hit wins a prize of {house.prize}."
    yield f"It will attack {desk.world.name(target)}, if that stays.{gain}"
    if ship.kind == "fleet":
        yield "Fleets fight singly, once a turn, so numbers tell by wearing the enemy down (PN4)."
    yield odds
