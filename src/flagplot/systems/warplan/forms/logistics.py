"""The orders that cost no operation point: escorts, building, rebasing aircraft, and ending the turn."""

from flagplot.geography import hex_distance
from flagplot.kernel import Ask, Option, Refusal, capital, counted, slug
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import POOLS, WARES
from flagplot.systems.warplan.play.trade import spare_escorts
from flagplot.systems.warplan.play.yards import building_ports, yards_in_use
from flagplot.systems.warplan.state import turn_of
from flagplot.systems.warplan.words import wares


def rebase(staff: Staff, ask: Ask) -> orders.Rebase:
    wing, limit = staff.pick_wing(ask), staff.house.combat.ferry_range
    held = staff.theatre.airfields(staff.view, staff.side)
    fields = {slug(staff.atlas.airfields[at].name): at for at in held if at != wing.hex}

    def bar(key: str) -> Refusal | None:
        distance = hex_distance(wing.hex, fields[key])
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
            *previews.ranges(staff, at, [staff.house.combat.airfield_range]),
        ]
    )
    return orders.Rebase(wing.key, at)


def escort(staff: Staff, ask: Ask) -> orders.Escort:
    """WP21: a lane may take all of its country's escorts that are not on another."""
    lanes, traffic = staff.theatre.lanes, staff.view.traffic
    key = ask.pick(
        "lane",
        "Lane",
        traffic,
        describe=lambda key: Option(lanes[key].name, note=counted(traffic[key].escorts, "escort")),
    )
    most = traffic[key].escorts + spare_escorts(staff.theatre, staff.view, lanes[key].country)
    given: list[int] = []
    ask.show(lambda: previews.escorting(staff, key, given[0] if given else traffic[key].escorts))
    given.append(ask.number("with", "Escorts", 0, most, rule="WP21"))
    return orders.Escort(key, given[0])


def builders(staff: Staff) -> dict[str, str]:
    economies = staff.view.economies
    able = (
        country
        for country in economies
        if economies[country].production or staff.theatre.countries[country].income
    )
    return {slug(country): country for country in able if building_ports(staff.theatre, staff.view, country)}


def cannot_build(staff: Staff, country: str, ware: str) -> Refusal | None:
    """WP3: building is limited by production, and by the shipyards in use."""
    price, economy = staff.house.prices.of(ware), staff.view.economies[country]
    if price.cost > economy.production:
        return Refusal(f"That costs {price.cost}, and {country} has {economy.production} production.", "WP3")
    if price.yards > (free := staff.theatre.countries[country].shipyards - yards_in_use(economy)):
        return Refusal(
            f"That needs {counted(price.yards, 'shipyard')}, and {country} has {free} free.", "WP3"
        )
    return None


def build(staff: Staff, ask: Ask) -> orders.Build:
    countries = builders(staff)
    only = next(iter(countries)) if len(countries) == 1 else None
    country = countries[ask.pick("for", "Country", countries, default=only, rule="WP3")]

    def describe(ware: str) -> Option:
        price = staff.house.prices.of(ware)
        late = ", after the war ends" if turn_of(staff.view) + price.turns > staff.house.turns else ""
        note = f"{counted(price.turns, 'turn')}, {counted(price.yards, 'shipyard')}{late}"
        return Option(capital(wares(ware, price.batch)), cost=price.cost, note=note)

    ware = ask.pick(
        "new",
        "Build",
        WARES,
        describe=describe,
        bar=lambda ware: cannot_build(staff, country, ware),
        rule="WP3",
    )
    ports = building_ports(staff.theatre, staff.view, country)
    port = (
        ports[0]
        if ware in POOLS
        else ask.pick("at", "Deliver to", ports, describe=staff.place, default=ports[0])
    )
    return orders.Build(country, ware, port)


def end(staff: Staff, ask: Ask) -> orders.End:
    ask.show(lambda: previews.loose_ends(staff))
    return orders.End()
