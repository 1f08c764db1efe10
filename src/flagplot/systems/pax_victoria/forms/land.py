"""Orders for the army: move and attack."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from flagplot.display import Notice, Route
from flagplot.geography import flood, path_to
from flagplot.kernel import Ask, Option, Refusal, counted, listed
from flagplot.systems.pax_victoria.calculators import land_fight
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.land.accounts import costs
from flagplot.systems.pax_victoria.land.attacks import assault_on, in_reach
from flagplot.systems.pax_victoria.land.battle import Assault, flips, stamina
from flagplot.systems.pax_victoria.land.ground import step_in_words
from flagplot.systems.pax_victoria.land.routes import marches, may_enter
from flagplot.systems.pax_victoria.orders import Attack, Move
from flagplot.systems.pax_victoria.state import PREFERENCES, Unit, Work
from flagplot.systems.pax_victoria.units import ASSAULT
from flagplot.systems.pax_victoria.world import Setting


def _carriage_left(desk: Desk, ask: Ask, by: str) -> int:
    return desk.carriage(by) - ask.claimed(by)


def _closed(desk: Desk, ask: Ask, at: str) -> Refusal | None:
    world = desk.world
    if stranger := world.stranger_in(desk.nation, at):
        return Refusal(
            f"{world.name(stranger)} holds {at}, which can be entered only by attacking it.", "PL1"
        )
    if not may_enter(world, desk.nation, at) and not desk.at_war(ask, world.owner[at]):
        return desk.not_at_war(world.owner[at])
    return None


class _Ways(Collection[str]):
    """Where a unit can go, and how. Most moves are marches, which need no search of rail or sea."""

    def __init__(self, desk: Desk, tag: str, on_foot: dict[str, str]) -> None:
        self.desk, self.tag, self.on_foot = desk, tag, on_foot

    def __getitem__(self, at: str) -> str:
        return "march" if at in self.on_foot else self.desk.carried(self.tag)[at]

    def __contains__(self, at: object) -> bool:
        return at in self.on_foot or at in self.desk.carried(self.tag)

    def __iter__(self) -> Iterator[str]:
        return iter(self.desk.carried(self.tag) | self.on_foot)

    def __len__(self) -> int:
        return len(self.desk.carried(self.tag) | self.on_foot)


def move(desk: Desk, ask: Ask) -> Move:
    world, board, army = desk.world, desk.board, desk.army

    def immobile(typed: str) -> Refusal | None:
        return Refusal("A Fortress cannot move.", "PL1.1") if typed.casefold() in army else None

    desk.count_off(ask, "unit", len(army))
    tag = ask.pick(
        "unit",
        "Unit",
        desk.mobile,
        describe=lambda each: desk.option(army[each]),
        bar=partial(desk.busy, ask),
        unlisted=immobile,
        often=ask.unclaimed(desk.mobile),
        rule="PL1",
    )
    unit = army[tag]
    if unit.half:
        ask.show(lambda: _how_to_restore(desk, ask, unit))
    on_foot = marches(world, unit, lambda at: not _closed(desk, ask, at))
    ways = _Ways(desk, tag, on_foot)

    def barred(at: str) -> Refusal | None:
        if ask.claimed(("hex", at)):
            return Refusal(f"Another of your units is ordered to {at}, and a hex holds one.", "PL1")
        if ways[at] != "march" and _carriage_left(desk, ask, ways[at]) < 1:
            return Refusal(f"No more units can go by {ways[at]} this turn.", "PL1")
        return _closed(desk, ask, at)

    def describe(at: str) -> Option:
        notes = [board.terrain[at]]
        if ways[at] != "march":
            notes.append(f"by {ways[at]}")
        if at not in desk.fed:
            notes.append("out of supply")
        return Option(board.place(at), place=at, note=", ".join(notes))

    def too_far(typed: str) -> Refusal | None:
        at = typed.upper()
        if at == unit.at:
            return Refusal(f"{unit.label} is at {at} already. A unit with no order holds its ground.", "PL1")
        if at in board.homeland:
            return Refusal(f"{unit.label} cannot reach {at} from {unit.at} by march, rail or sea.", "PL1")
        if typed in board.zones:
            return Refusal("A unit goes by sea to a beach or a port. Choose that hex.", "PL1.3")
        return Refusal(f"{at} is sea or impassable waste.", "PW1") if at in board.region else None

    to = ask.pick(
        "to",
        "To",
        ways,
        describe=describe,
        bar=barred,
        unlisted=too_far,
        often=list(on_foot) if ask.claimed("rail") else (),
        rule="PL1",
    )
    order = Move(unit.id, to, ways[to], on_foot.get(to, ""))
    for claimed in (tag, ("hex", to), order.by):
        ask.claim(claimed)
    ask.show(lambda: _preview_move(desk, unit, order))
    return order


def _how_to_restore(desk: Desk, ask: Ask, unit: Unit) -> Iterator[str]:
    if not (ask.claimed(("work", unit.id)) or Work(unit=unit.id) in desk.cabinet.works):
        price = desk.setting.cost("restore")
        yield f"It is flipped. The order Restore brings it back to full for {price} money (PG7.1)."


def _preview_move(desk: Desk, unit: Unit, order: Move) -> Iterator[Any]:
    way = list(filter(None, (unit.at, order.through, order.to)))
    if order.by == "rail":
        track = flood([unit.at], lambda at: desk.world.rails.get(at, ()))
        way = path_to(track, order.to) if order.to in track else way
    yield Route(way, "move", desk.nation)
    if order.by == "rail":
        yield "It goes by rail."
    elif order.by == "sea":
        yield "It goes by sea, if you still control the zones after the sea battles."
    if there := desk.world.troops.get(order.to):
        yield f"{desk.world.name(there)} is at {order.to}. This move succeeds only if that unit leaves (PL1)."
    feeds_itself = order.to in desk.board.cities or _is_beachhead(desk, order)
    if order.to not in desk.fed and not feeds_itself:
        yield Notice(f"{order.to} is out of supply as things stand. A unit left so loses a step.", "PL9.4")


def _is_beachhead(desk: Desk, order: Move) -> bool:
    """PL9.3: a landing on ground that is not the nation's own is fed from the sea."""
    foreign = desk.board.homeland[order.to] != desk.nation
    return order.by == "sea" and foreign and desk.house.sea_supply == "yes"


def _holder(desk: Desk, at: str) -> Unit:
    return desk.world.troops.get(at) or desk.world.forts[at]


def _target(desk: Desk, ask: Ask) -> str:
    world = desk.world

    def describe(at: str) -> Option:
        unit = _holder(desk, at)
        return Option(desk.board.place(at), place=at, counter=unit.id, note=world.name(unit))

    def protected(at: str) -> Refusal | None:
        nation = _holder(desk, at).nation
        return None if desk.at_war(ask, nation) else desk.not_at_war(nation)

    def out_of_reach(typed: str) -> Refusal | None:
        if (at := typed.upper()) not in desk.board.region:
            return None
        if not world.stranger_in(desk.nation, at):
            return Refusal(f"There is no enemy at {at}.", "PL2")
        return Refusal(f"You have no infantry or Cavalry beside {at}.", "PL2.1")

    return ask.pick(
        "hex",
        "Hex to attack",
        desk.targets,
        describe=describe,
        bar=protected,
        unlisted=out_of_reach,
        rule="PL2",
    )


def attack(desk: Desk, ask: Ask) -> Attack:
    """A later line against the same hex joins the same attack (PL2.2)."""
    world, army, at = desk.world, desk.army, _target(desk, ask)
    near = [tag for tag, unit in army.items() if in_reach(world, unit, at)]
    afloat = []
    if desk.board.terrain[at] == "beach":
        afloat = [
            tag
            for tag in army
            if world.role(army[tag]) in ASSAULT and tag not in near and at in desk.beaches(tag)
        ]
    above = [each for each in ask.earlier if isinstance(each, Attack) and each.hex == at]

    def unfit(tag: str) -> Refusal | None:
        if army[tag].at not in desk.fed:
            return Refusal(f"{army[tag].label} is out of supply, and cannot attack.", "PL9.4")
        return desk.busy(ask, tag)

    def too_far(typed: str) -> Refusal | None:
        if not (unit := army.get(typed.casefold())):
            return None
        why = (
            "An HQ never joins an attack."
            if world.role(unit) == "hq"
            else f"{unit.label} is too far from {at}."
        )
        return Refusal(why, "PL2.1")

    able = [tag for tag in near if not unfit(tag)]
    able = able or [tag for tag in afloat if not unfit(tag)][: _carriage_left(desk, ask, "sea")]
    tags = ask.several(
        "with",
        "Attack with",
        near + afloat,
        least=1,
        describe=lambda each: desk.option(army[each]),
        bar=unfit,
        unlisted=too_far,
        default=_usual_party(desk, able) or None,
        rule="PL2.1",
    )
    order = Attack(at, [army[tag].id for tag in tags], [army[tag].id for tag in tags if tag in afloat])
    if not above and not any(world.role(army[tag]) in ASSAULT for tag in tags):
        hindrances = [unfit(tag) for tag in near if world.role(army[tag]) in ASSAULT]
        if hindrances and all(hindrances) and (first := hindrances[0]):
            raise Refusal(f"{first.reason} Artillery and Fortresses only support.", first.rule)
        raise Refusal("Artillery and Fortresses only support. Send in infantry or Cavalry first.", "PL2.1")
    if len(order.landing) > (left := _carriage_left(desk, ask, "sea")):
        raise Refusal(f"Only {left} more can go by sea this turn.", "PL1.3")
    for tag in tags:
        ask.claim(tag)
    ask.claim(("ordered", "unit"), len(tags))
    ask.claim("sea", len(order.landing))
    ask.show(lambda: _preview_attack(desk, order, above))
    return order


def _usual_party(desk: Desk, able: list[str]) -> list[str]:
    """All that can join, but for flipped troops, which a flip would destroy, if there are fresh ones."""
    front = [tag for tag in able if desk.world.role(desk.army[tag]) in ASSAULT]
    worn = [tag for tag in front if desk.army[tag].half]
    return able if worn == front else [tag for tag in able if tag not in worn]


def _needless_guns(setting: Setting, assault: Assault, chance: Fraction) -> list[int]:
    """The positions of the full Artillery that would flip without adding to the attack's chance."""
    attackers = assault.attackers
    return [
        index
        for index, face in enumerate(attackers)
        if face.is_full_artillery
        for without in [assault._replace(attackers=attackers[:index] + attackers[index + 1 :])]
        if land_fight(setting, without).odds().outcomes["succeeds"] == chance
    ]


def _preview_attack(desk: Desk, order: Attack, above: list[Attack]) -> Iterator[Any]:
    world, setting, at = desk.world, desk.setting, order.hex
    yield from (Route([world.units[key].at, at], "attack", desk.nation) for key in order.units)
    units = [world.units[key] for each in (*above, order) for key in each.units]
    assault = assault_on(
        world, _holder(desk, at), units, [key for each in (*above, order) for key in each.landing]
    )
    paying = flips(assault.attackers, stamina(setting, assault), desk.cabinet.prefers("flips"))
    defender, points = _holder(desk, at), desk.house.points.land_victory
    if above:
        yield f"This joins the attack above, which makes {listed(unit.label for unit in units)}."
    if paying:
        yield f"Win or lose, {costs(world, [units[index] for index in paying])} (PL6)."
    score = f"Success scores {counted(points, 'point')}, and the" if points else "The"
    yield f"{score} defender most likely {step_in_words(world, defender)} either way (PL5)."
    odds = land_fight(setting, assault).odds()
    if idle := _needless_guns(setting, assault, odds.outcomes["succeeds"]):
        gun = units[idle[-1]].label
        yield f"Unless the enemy strikes first, it is as likely to succeed without {gun}, which stays fresh."
    yield odds
    if at not in desk.fed and at not in desk.board.cities and not order.landing:
        habit = PREFERENCES["advance"][desk.cabinet.prefers("advance")].lower()
        yield f"Your units would be out of supply in {at}. Your standing preference is to {habit} (PG3.5)."
