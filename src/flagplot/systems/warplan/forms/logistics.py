"""The orders that cost no operation point: escorts, building and rebasing aircraft."""

from flagplot.kernel import Ask, Option, Refusal, capital, counted, slug
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import POOLS, Price
from flagplot.systems.warplan.play.trade import spare_escorts, unescortable
from flagplot.systems.warplan.play.yards import building_ports, cannot_afford, not_on_offer, on_offer
from flagplot.systems.warplan.words import wares


def rebase(staff: Staff, ask: Ask) -> orders.Rebase:
    """WP14.2: an air group flies to a friendly airfield within its ferry range."""
    wing, limit = staff.pick_wing(ask), staff.house.combat.ferry_range
    held = staff.theatre.airfields(staff.view, staff.side)
    fields = {slug(staff.atlas.airfields[at].name): at for at in held if at != wing.hex}

    def bar(key: str) -> Refusal | None:
        distance = apart(wing.hex, fields[key])
        return (
            Refusal(f"That is {distance} hexes, and the limit is {limit}.", "WP14")
            if distance > limit
            else None
        )

    def describe(key: str) -> Option:
        return Option(staff.atlas.airfields[fields[key]].name, place=fields[key])

    at = fields[ask.pick("to", "Airfield", fields, describe=describe, bar=bar, rule="WP14")]
    ask.show(
        lambda: [
            previews.route(staff, [wing.hex, at]),
            *previews.ranges(staff, at, [staff.theatre.flying_range(wing)]),
        ]
    )
    return orders.Rebase(wing.key, at)


def _most_escorts(staff: Staff, key: str) -> int:
    return staff.view.traffic[key].escorts + spare_escorts(
        staff.theatre, staff.view, staff.theatre.lanes[key].country
    )


def may_escort(staff: Staff) -> bool:
    return any(_most_escorts(staff, key) for key in staff.view.traffic)


def escort(staff: Staff, ask: Ask) -> orders.Escort:
    """WP22.1: a lane may take all of its country's escorts that are not on another."""
    lanes, traffic = staff.theatre.lanes, staff.view.traffic

    def describe(key: str) -> Option:
        return Option(lanes[key].name, note=previews.cover_words(staff, key))

    def bar(key: str) -> Refusal | None:
        if _most_escorts(staff, key):
            return unescortable(staff.theatre, staff.view, key)
        return Refusal(
            f"{lanes[key].country} has no escorts free. Take some off another lane, or build more.", "WP21"
        )

    def unlisted(typed: str) -> Refusal | None:
        lane = lanes.get(slug(typed))
        return Refusal(f"The {lane.name} lane is the enemy's, or is not open yet.", "WP21") if lane else None

    opened = [key for key in traffic if lanes[key].opens <= staff.turn or traffic[key].escorts]
    key = ask.pick("lane", "Lane", opened, describe=describe, bar=bar, unlisted=unlisted)
    given: list[int] = []
    ask.show(lambda: previews.escorting(staff, key, given[0] if given else traffic[key].escorts))
    given.append(ask.number("with", "Escorts in all", 0, _most_escorts(staff, key), rule="WP21"))
    return orders.Escort(key, given[0])


def builders(staff: Staff) -> list[str]:
    """WP3.1: the countries that have production and a home port, while anything could still be ready."""
    theatre, economies = staff.theatre, staff.view.economies
    able = (
        each for each in economies if economies[each].production or theatre.grown(each, "income", staff.turn)
    )
    return [
        each for each in able if staff.turn < staff.house.turns and building_ports(theatre, staff.view, each)
    ]


def price_words(price: Price) -> str:
    return counted(price.turns, "turn") + (f", {counted(price.yards, 'shipyard')}" if price.yards else "")


def build(staff: Staff, ask: Ask) -> orders.Build:
    """WP3.1: one order of something that is on offer, and can be paid for."""
    theatre, view, house = staff.theatre, staff.view, staff.house
    country = staff.pick_country(ask, builders(staff), "WP3")

    def describe(ware: str) -> Option:
        price = house.price(ware)
        return Option(capital(wares(ware, price.batch)), cost=price.cost, note=price_words(price))

    def unlisted(typed: str) -> Refusal | None:
        return not_on_offer(theatre, view, country, slug(typed)) if slug(typed) in house.wares else None

    ware = ask.pick(
        "new",
        f"Build, with {view.economies[country].production} production to spend",
        on_offer(theatre, view, country),
        describe=describe,
        bar=lambda ware: cannot_afford(theatre, view, country, ware),
        unlisted=unlisted,
        rule="WP3",
    )
    ask.show(lambda: [f"It will be ready on {theatre.day(staff.turn + house.price(ware).turns)}."])
    ports = building_ports(theatre, view, country)
    if ware in POOLS:
        return orders.Build(country, ware, ports[0])
    return orders.Build(
        country, ware, ask.pick("at", "Deliver to", ports, describe=staff.place, default=ports[0])
    )
