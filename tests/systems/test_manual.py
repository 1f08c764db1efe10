"""Every order on a system's page of the manual is legal at some moment of its shipped scenario."""

import re
from pathlib import Path

import pytest

from flagplot.files import load_scenario
from flagplot.systems.close_action.state import Damage
from flagplot.systems.pax_victoria.state import Treaty, Work
from flagplot.systems.pax_victoria.world import World
from flagplot.systems.warplan.play.yards import commission
from flagplot.testing import Trial
from tests.systems.close_action.club import Club
from tests.systems.war_1898 import staging

MANUAL = Path(__file__).parents[2] / "docs" / "systems"


def orders_on(page):
    """From `orders` blocks, one a line; `order` blocks, whole; and tables' "As text" columns."""
    text = (MANUAL / f"{page}.md").read_text(encoding="utf-8")
    for kind, block in re.findall(r"^```(orders?)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        yield from block.splitlines() if kind == "orders" else [block]
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        for row in rows if header[1] != "Override" and "As text" in header else ():
            yield from re.findall(r"`([^`]+)`", row[header.index("As text")])


def close_action():
    club = Club()
    yield club
    yield club.buy()
    club.bid(1, 0).finish_batch()
    yield club
    club.finish_batch()
    yield club
    club.fight("hardy-1a 5 6 7, hardy-1b 0 0 2, harvey-1a sunk, lucas-1a sunk")
    # More than the free repairs will mend, or the admiral would not be asked.
    for ship in club.state.fleets["british"].ships:
        ship.damage = ship.damage.plus(Damage(hull=ship.left.hull - 1))
    while club.state.phase == "refit":
        yield club
        club.finish_batch()
    yield Club(reports="admirals").buy().give("nelson", "report", "quick")


def war_of_1898():
    yield Trial(staging.system())
    war = staging.Staged(battles="table")
    war.ship("sampson", "B01").hull = war.ship("sampson", "B04").hull = 1
    war.convoy("Cuba Convoy")
    war.state.commands[staging.SPAIN].reasons.append("The test has orders to give.")
    yield war
    war = staging.Staged("schley", "cervera", battles="table")
    war.put("schley", "cayman", stance="fight")
    war.put("cervera", "cayman", stance="fight")
    war.fix("Search", 1)
    war.advance()
    yield war


def pax_victoria():
    war = Trial(load_scenario("pax-victoria"))
    yield war
    war.finish_batch()
    yield war
    duel = Trial(load_scenario("pax-victoria-duel"))
    yield duel
    duel.finish_batch()
    yield duel
    world, cabinet = World(duel.system.setting, duel.state.position), duel.state.cabinets["wexmoor"]
    world.sail([(world.ships["harland/fleet-2"], "narrow-sea")])
    world.units["wexmoor/guards-1"].half = True
    cabinet.cards, cabinet.works = ["Tea"], [Work("reserve", "I6"), Work("regular", "I6")]
    duel.state.treaties.append(Treaty("Peace", ("harland", "wexmoor"), False, 1, ("harland",)))
    yield duel


def warplan():
    war = Trial(load_scenario("warplan-mediterranean"))
    yield war
    theatre, state = war.system.theatre, war.state
    state.economies["Italy"].production = 100
    state.economies["Italy"].pools["landing-craft"] = 4
    state.groups["alpino"].hex = theatre.port_hex["Augusta"]
    state.groups["marcello"].hex, state.groups["marcello"].raid = "BF24", True
    state.groups["marcello"].supply = 1
    state.holders[theatre.port_hex["Malta"]] = "Italy"
    yield war
    state.holders[theatre.port_hex["Malta"]] = "Britain"
    yield war
    commission(theatre, state, "Italy", "carrier", "Aquila", "AW23")
    state.groups["cavour"].hex = "AW23"
    state.troops["friuli"].hex, state.troops["friuli"].aboard = "", "cavour"
    yield war


MOMENTS = {
    "close-action": close_action,
    "1898": war_of_1898,
    "pax-victoria": pax_victoria,
    "warplan": warplan,
}


@pytest.mark.parametrize("page", MOMENTS)
def test_the_manuals_orders_are_legal(page):
    refusals = {order: set() for order in orders_on(page)}
    assert len(refusals) > 10
    for game in MOMENTS[page]():
        for request in game.requests:
            for order in list(refusals):
                if bad := game.blank_sheet(request).add_text(order):
                    refusals[order].add(bad[0].problem)
                else:
                    del refusals[order]
    assert not refusals, "\n".join(f"{order}: {sorted(why)}" for order, why in refusals.items())


def test_the_manuals_overrides_are_legal():
    text = (MANUAL / "close-action.md").read_text(encoding="utf-8").partition("| Override |")[2]
    rows = re.findall(r"^\| `([a-z]+)`[^|]*\| `([^`]+)` \|", text.partition("\n\n")[0], re.MULTILINE)
    assert len(rows) == 8
    for name, order in rows:
        club = Club().buy()
        club.override("guest", "british Ann")
        assert club.override(name, order)
