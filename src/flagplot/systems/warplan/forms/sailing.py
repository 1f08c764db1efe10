"""The orders to move a fleet, change its mode and refill it."""

from collections.abc import Callable, Iterable, Sequence

from flagplot.kernel import Ask, Option, Refusal, counted, slug
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.attacking import targets_from
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.sailing import no_berth, oilers_needed, steaming
from flagplot.systems.warplan.state import (
    Group,
    Troops,
    passengers,
    spare_transports,
    strength_by_country,
    submerged,
    troops_at,
)
from flagplot.systems.warplan.words import kind_name

_MODES = {
    "fleet": Option("Fleet mode", note="ready to attack or invade"),
    "raid": Option("Raid mode", note="hides: harder to find, but attacks only convoys"),
}


def may_move(staff: Staff) -> bool:
    return any(group.points for group in staff.view.groups.values())


def usual_movers(able: list[Group]) -> list[Group]:
    return able if submerged(able) else [group for group in able if group.kind != "submarine"]


def pick_groups(
    staff: Staff, ask: Ask, fleet: Sequence[Group], points: int, rule: str, usual: Sequence[Group] = ()
) -> list[Group]:
    """Some of a fleet. Unless told otherwise, all that can go, less the submarines if there are ships."""
    groups = {group.key: group for group in fleet}
    able = [group for group in fleet if group.points >= points]
    usual = usual or usual_movers(able)

    def describe(key: str) -> Option:
        group = groups[key]
        strength = f"{group.strength}/{staff.house.rating(group).strength}"
        cargo = "".join(f", with {troops.name}" for troops in passengers(staff.view, [group]))
        cargo += ", on patrol" if group.station else ""
        kind = kind_name(group)
        label = group.name if kind in group.name else f"{group.name} ({kind})"
        return Option(label, note=f"{strength}, {counted(group.points, 'operation point')}{cargo}")

    def bar(key: str) -> Refusal | None:
        group = groups[key]
        return (
            Refusal(f"{group.name} has {counted(group.points, 'operation point')} left.", rule)
            if group.points < points
            else None
        )

    chosen = ask.several(
        "groups",
        "Groups",
        groups,
        least=1,
        describe=describe,
        bar=bar,
        default=[group.key for group in usual],
        rule="WP5",
    )
    return [groups[key] for key in chosen]


def pick_course(
    staff: Staff,
    ask: Ask,
    movers: Sequence[Group],
    limit: int,
    rule: str,
    bar: Callable[[str], Refusal | None] = lambda _: None,
) -> list[str]:
    """A hex within reach, and the way there. Only the side's own contacts are steered round or refused."""
    atlas, start = staff.atlas, movers[0].hex
    reach = staff.reach(movers, limit)

    def occupied(at: str) -> Refusal | None:
        met = staff.fresh(at) and at not in atlas.ports
        return Refusal(f"The enemy is in {at}. Stop beside it to attack.", "WP5") if met else None

    def barred(at: str) -> Refusal | None:
        if at == start:
            return Refusal("The fleet is there already.", rule)
        return occupied(at) or bar(at) or no_berth(staff.theatre, staff.view, movers, at)

    def unlisted(typed: str) -> Refusal | None:
        if not (at := staff.hex_meant(typed)):
            return Refusal(f"There is no port or hex called “{typed[:40]}”.", "WP1")
        if at not in atlas.waters:
            return Refusal(f"{at} is land, and ships cannot sail over it.", "WP1")
        distance = atlas.reach(start, None).get(at)
        if distance is None:
            return Refusal(f"There is no way by sea to {atlas.label(at)}.", "WP1")
        if distance > limit:
            return Refusal(
                f"{atlas.label(at)} is {distance} hexes away by sea, and the limit is {limit}.", rule
            )
        return occupied(at) or Refusal(f"The way round the enemy to {atlas.label(at)} is too long.", "WP9")

    goal = ask.pick("to", "To", reach, describe=staff.place, bar=barred, unlisted=unlisted, rule=rule)
    return atlas.course(start, goal, reach)


def troop_options(ashore: Iterable[Troops]) -> dict[str, Option]:
    return {
        each.key: Option(each.name, counter=each.key, note=f"strength {each.strength}") for each in ashore
    }


def short_of_transports(staff: Staff, embarking: Iterable[Troops]) -> Refusal | None:
    """WP19.1: each country's free transport points must match the strength that it embarks."""
    for country, strength in strength_by_country(embarking).items():
        if strength > (spare := spare_transports(staff.view, country)):
            return Refusal(
                f"That needs {counted(strength, 'transport point')}, and {country} has {spare} free.", "WP19"
            )
    return None


def _pick_troops(staff: Staff, ask: Ask, movers: Sequence[Group]) -> list[Troops]:
    ashore = troops_at(staff.view, movers[0].hex)
    if not ashore or submerged(movers):
        return []
    chosen = [
        staff.view.troops[key]
        for key in ask.several("troops", "Embark troops", troop_options(ashore), rule="WP19")
    ]
    if refusal := short_of_transports(staff, chosen):
        raise refusal
    return chosen


def pick_mode(ask: Ask, raid: bool) -> bool:
    return ask.pick("mode", "Mode", _MODES, default="raid" if raid else "fleet", rule="WP10") == "raid"


def unspent(fleet: Sequence[Group]) -> bool:
    for group in fleet:  # noqa: SIM110 (a generator would treble the time)
        if group.points != OPERATION_POINTS:
            return False
    return True


def move(staff: Staff, ask: Ask) -> orders.Move:
    """WP6. WP10: a mode is chosen on leaving port, or before a point is spent."""
    fleet = staff.pick_fleet(
        ask,
        lambda fleet: (
            None
            if any(group.points for group in fleet)
            else Refusal("That fleet has no operation point left.", "WP6")
        ),
    )
    movers = pick_groups(staff, ask, fleet, 1, "WP6")
    course: list[str] = []
    embarking: list[Troops] = []
    raid, ports = movers[0].raid, staff.atlas.ports
    ask.show(
        lambda: (
            [
                *previews.passage(staff, movers, course, raid, embarking),
                *targets_from(staff, movers, course[-1]),
            ]
            if course
            else previews.reach(staff, movers)
        )
    )
    course += pick_course(staff, ask, movers, steaming(staff.house, movers), "WP6")
    if course[-1] not in ports and (course[0] in ports or unspent(movers)):
        raid = pick_mode(ask, raid)
    embarking += _pick_troops(staff, ask, movers)
    return orders.Move([group.key for group in movers], course, raid, [troops.key for troops in embarking])


def mode(staff: Staff, ask: Ask) -> orders.Mode:
    """WP10: a fleet at sea changes mode before it spends a point."""
    late = Refusal("A fleet can change mode only before it spends a point.", "WP10")
    fleet = staff.pick_fleet(ask, lambda fleet: None if unspent(fleet) else late, staff.at_sea())
    now, other = ("raid", "fleet") if fleet[0].raid else ("fleet", "raid")
    same = Refusal(f"It is in {now} mode already.", "WP10")
    ask.pick("to", "Mode", _MODES, bar=lambda mode: same if mode == now else None, default=other, rule="WP10")
    return orders.Mode(fleet[0].hex, other == "raid")


def refuel(staff: Staff, ask: Ask) -> orders.Refuel:
    """WP7.2: the oilers may be any friendly country's."""
    full = Refusal("That fleet's supply is full.", "WP7")
    fleet = staff.pick_fleet(
        ask, lambda fleet: None if oilers_needed(staff.theatre, fleet) else full, staff.at_sea()
    )
    needed = oilers_needed(staff.theatre, fleet)
    oilers = {country: economy.pools["oilers"] for country, economy in staff.view.economies.items()}
    countries = {slug(country): country for country in oilers}

    def bar(key: str) -> Refusal | None:
        country = countries[key]
        short = Refusal(
            f"That needs {counted(needed, 'oiler')}, and {country} has {oilers[country]} free.", "WP7"
        )
        return short if oilers[country] < needed else None

    ask.show(
        lambda: [
            f"It takes {counted(needed, 'oiler')}, for {counted(staff.house.upkeep.oiler_turns, 'turn')}."
        ]
    )
    chosen = ask.pick("from", "Oilers of", countries, bar=bar, default=slug(fleet[0].country), rule="WP7")
    return orders.Refuel(fleet[0].hex, countries[chosen])
