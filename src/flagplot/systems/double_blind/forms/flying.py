"""Orders to aircraft: search sectors and strikes (DB9, DB13)."""

from collections.abc import Iterator

from flagplot.display import Area, Notice, Route
from flagplot.geography import Position
from flagplot.kernel import Ask, Option, Refusal, slug
from flagplot.systems.double_blind.forms.desk import Desk
from flagplot.systems.double_blind.orders import AirStrike, Search
from flagplot.systems.double_blind.pages.tracks import track_points
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.play.weather import can_fly
from flagplot.systems.double_blind.reckoning import furthest_on
from flagplot.systems.double_blind.state import Contact, Force, Sector
from flagplot.systems.double_blind.words import duration, target_name


def _grounded(desk: Desk, force: Force) -> Iterator[Notice]:
    weather = desk.world.weather[desk.view.weather]
    if not can_fly(weather, force.light):
        yield Notice(f"Aircraft wait for {'daylight' if weather.flying else 'better weather'}.", "DB7")


def _search_preview(desk: Desk, force: Force, sector: Sector) -> Iterator[object]:
    world = desk.world
    outline = world.surface.sector(force.at, sector.range, sector.bearing, sector.arc)
    yield Area([outline], "reach", world.side_of[force.commander])
    weather = world.weather[desk.view.weather]
    if not weather.flying:
        weather = max(world.weather, key=lambda each: each.search * each.flying)
    chance, every = air.search_chance(world.house, sector, weather), duration(world.house.search_hours * 60)
    yield f"{chance}% to find a force there ({weather.name.lower()}), every {every} by day."
    yield from _grounded(desk, force)


def search(desk: Desk, ask: Ask) -> Search:
    """DB9: a bearing, an arc, a range and a number of aircraft. With no aircraft, searching stops."""
    force = desk.pick_force(ask, desk.those(air.searchers), "DB9")
    furthest = max(ship.air_range for ship in force.decks if ship.search_aircraft)
    first = not ask.claimed(("sectors", force.key))
    # The form opens on the sector that is being flown.
    old = force.sectors[0] if first and force.sectors else Sector(0, 360, furthest, 0)
    bearing = ask.number("bearing", "Bearing", 0, 360, default=old.bearing, rule="DB9")
    usual = old if bearing == old.bearing else Sector(bearing, 90 if bearing else 360, furthest, 0)
    arc = ask.number("arc", "Width in degrees", 5, 360, default=usual.arc, rule="DB9")
    miles = ask.number("range", "Miles out", 1, furthest, default=min(furthest, usual.range), rule="DB9")
    free = max(0, air.searchers(force, miles) - ask.claimed(("searching", force.key)))
    if not free and not first:
        raise Refusal(f"All the aircraft of {force.name} that fly so far are in the sectors above.", "DB9")
    aircraft = ask.number("aircraft", "Aircraft (0 to stop)", 0, free, default=free, rule="DB9")
    ask.claim(("searching", force.key), aircraft)
    ask.claim(("sectors", force.key))
    sector = Sector(bearing % 360, arc, miles, aircraft)
    if aircraft:
        ask.show(lambda: _search_preview(desk, force, sector))
    return Search(force.key, sector if aircraft else None, first)


def strike_targets(desk: Desk) -> dict[str, Option]:
    world = desk.world
    fields = {
        key: each
        for key, each in world.airfields.items()
        if not world.friendly(desk.view.seat, slug(each.side))
    }
    return desk.contact_options() | {key: Option(each.name, place=key) for key, each in fields.items()}


def _doubts(desk: Desk, contact: Contact, aim: Position, arrival: int) -> Iterator[str | Notice]:
    """DB13: why a strike may find less often than its best."""
    world, weather = desk.world, desk.world.weather[desk.view.weather]
    if contact.speed:
        yield "It flies to where the contact will be if it has held its course and speed."
    if (miles := furthest_on(world, contact, arrival)) > 2 * world.house.strike_search:
        age, off = duration(arrival - contact.when), world.house.strike_search
        chance = air.strike_chance(world.house, off, weather)
        yield Notice(
            f"The report will be {age} old, and the enemy could have gone {miles:,.0f} miles. "
            f"If it is {off} miles from the arrow, the chance is {chance}%.",
            "DB13",
        )
    if world.light(aim, arrival) == "night":
        yield Notice("It will be dark there, and little can be found at night.", "DB13")


def strike(desk: Desk, ask: Ask) -> AirStrike:
    """DB13: against a contact or an enemy airfield, within the aircraft's range."""
    world, now = desk.world, desk.view.minute
    force = desk.pick_force(ask, desk.those(air.attackers), "DB13")

    def miles_to(key: str) -> float:
        return world.surface.miles(
            force.at, air.aim_point(world, desk.command, force.at, key, now) or force.at
        )

    def bar(key: str) -> Refusal | None:
        furthest = max(ship.air_range for ship in force.decks if ship.strike_aircraft)
        if (short := miles_to(key) - furthest) > 0:
            return Refusal(
                f"{target_name(world, key)} is {short:,.0f} miles past the aircraft’s {furthest}.", "DB13"
            )
        return None

    target = ask.pick("target", "Target", strike_targets(desk), bar=bar, rule="DB13")
    miles, waiting = miles_to(target), sum(count for key, count in force.strikes if key != target)
    free = max(0, air.attackers(force, miles) - waiting - ask.claimed(("striking", force.key)))
    if not free:
        raise Refusal(f"All the aircraft of {force.name} that fly so far have their orders.", "DB13")
    least = 0 if any(key == target for key, _ in force.strikes) else 1
    aircraft = ask.number("aircraft", "Aircraft", least, free, default=free, rule="DB13")
    ask.claim(("striking", force.key), aircraft)

    def preview() -> Iterator[object]:
        aim = air.aim_point(world, desk.command, force.at, target, now) or force.at
        yield Route(track_points(world, [force.at, aim]), "attack", world.side_of[force.commander])
        chance = air.strike_chance(world.house, 0, world.weather[desk.view.weather])
        finding = "" if target in world.airfields else f" At best {chance}% to find it."
        yield f"{miles:,.0f} miles, {duration(air.flying_minutes(world.house, miles))} each way.{finding}"
        back = 2 * air.flying_minutes(world.house, miles) + 60 * world.house.rearm_hours
        if aircraft:
            yield f"That leaves {free - aircraft or 'none'} for another strike, for {duration(back)}."
        if contact := desk.command.contacts.get(target):
            yield from _doubts(desk, contact, aim, now + air.flying_minutes(world.house, miles))
        yield from _grounded(desk, force)

    ask.show(preview)
    return AirStrike(force.key, target, aircraft)
