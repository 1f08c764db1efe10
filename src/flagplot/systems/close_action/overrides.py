"""What the umpire may do outside the rules."""

from collections.abc import Sequence
from itertools import count
from typing import cast

from msgspec.structs import replace

from flagplot import kernel as k
from flagplot.systems.close_action.battle import ask_boxes
from flagplot.systems.close_action.club import MOST_GRANTED, Night
from flagplot.systems.close_action.names import distinct
from flagplot.systems.close_action.purchase import Purchase, ask_name, ask_row, launch
from flagplot.systems.close_action.scenario import LONGEST_NAME, MOST_PLAYERS, Grade
from flagplot.systems.close_action.ship_chart import GRADES
from flagplot.systems.close_action.state import Player, Ship, State
from flagplot.systems.close_action.words import a
from flagplot.toolkit import Overrides

_MOST_POINTS = 100_000

OVERRIDES = Overrides[Night]()


def _ask_ship(state: State, ask: k.Ask, only_lent: bool = False) -> Ship:
    afloat = [ship for fleet in state.fleets.values() for ship in fleet.afloat]
    ships = {ship.id: ship for ship in afloat if ship.captain != ship.owner or not only_lent}
    if not ships:
        raise k.Refusal("No ship is on loan." if only_lent else "No ship has been bought yet.")
    return ships[ask.pick("ship", "Ship", ships, describe=lambda key: ships[key].label)]


def _ask_player(state: State, ask: k.Ask, name: str, prompt: str, among: Sequence[Player]) -> Player:
    if not among:
        raise k.Refusal("The fleet has nobody else. Add a guest first.")
    players = {player.id: player for player in among}
    options = {key: k.Option(each.name, note=state.sides[each.side]) for key, each in players.items()}
    return players[ask.pick(name, prompt, options)]


@OVERRIDES.add("lend", "Lend a ship to another captain")
def lend(night: Night, ask: k.Ask) -> str:
    """The borrower decides on her crew and rolls for it. If she is lost, her owner buys anew."""
    ship = _ask_ship(night.state, ask)
    side = night.state.side_of(ship.owner)
    others = [each for each in night.state.players if each.side == side and each.id != ship.captain]
    borrower = _ask_player(night.state, ask, "to", "Her captain for now", others)
    ship.captain = borrower.id
    return f"{borrower.name} takes command of {ship.name}."


@OVERRIDES.add("take-back", "Give a lent ship back to her owner")
def take_back(night: Night, ask: k.Ask) -> str:
    ship = _ask_ship(night.state, ask, only_lent=True)
    ship.captain = ship.owner
    return f"{night.state.player(ship.owner).name} takes back {ship.name}."


@OVERRIDES.add("guest", "Add a guest to a fleet")
def add_guest(night: Night, ask: k.Ask) -> str:
    """A guest has no allowance, and does not add to the free repairs (CA14)."""
    state = night.state
    side = ask.pick("fleet", "Fleet", state.sides)
    name = ask.text("name", "The guest's name", LONGEST_NAME)
    if any(name.casefold() == player.name.casefold() for player in state.players):
        raise k.Refusal(f"There is already a player called {name}. Add an initial.")
    if sum(player.side == side for player in state.players) >= MOST_PLAYERS:
        raise k.Refusal(f"A fleet has at most {MOST_PLAYERS} players.")
    reserved = [*k.RESERVED_IDS, *state.sides]
    seat, shown = distinct(
        name,
        {*reserved, *(each.id for each in state.players)},
        [*reserved, *(each.name for each in state.players)],
    )
    state.players.append(Player(seat, shown, side, "Guest"))
    return f"{shown} joins the {state.sides[side]} fleet as a guest."


@OVERRIDES.add("admiral", "Change a fleet's admiral")
def change_admiral(night: Night, ask: k.Ask) -> str:
    state = night.state
    new = _ask_player(
        state, ask, "to", "The new admiral", [each for each in state.players if each.role != "Admiral"]
    )
    old = state.admiral(new.side)
    changed = {old.id: replace(old, role="Captain"), new.id: replace(new, role="Admiral")}
    state.players = [changed.get(player.id, player) for player in state.players]
    return f"{new.name} takes over from {old.name} as admiral of the {state.sides[new.side]} fleet."


@OVERRIDES.add("total", "Adjust a fleet's total")
def adjust_total(night: Night, ask: k.Ask) -> str:
    side = ask.pick("fleet", "Fleet", night.state.sides)
    fleet = night.state.fleets[side]
    points = ask.number("points", "Points to add, or with a minus to take away", -fleet.total, _MOST_POINTS)
    night.state.book(side, "The umpire's adjustment", f"{points:+}".replace("-", "−"), points, "")
    return f"The {fleet.name} {'loses' if points < 0 else 'gains'} {k.counted(abs(points), 'point')}."


@OVERRIDES.add("damage", "Set a ship's damage")
def set_damage(night: Night, ask: k.Ask) -> str:
    ship = _ask_ship(night.state, ask)
    ship.damage = ask_boxes(ask, "lost in all", ship.boxes, ship.damage)
    return f"The damage to {ship.name} now stands at {ship.damage}."


@OVERRIDES.add("grade", "Set a ship's grade")
def set_grade(night: Night, ask: k.Ask) -> str:
    ship = _ask_ship(night.state, ask)
    ship.grade = cast(Grade, ask.pick("grade", "Grade", GRADES, rule="CA12"))
    return f"{ship.name} is now graded {ship.grade}."


@OVERRIDES.add("rename", "Name a ship")
def rename(night: Night, ask: k.Ask) -> str:
    ship = _ask_ship(night.state, ask)
    ship.given_name = ask.text("name", "Her name", LONGEST_NAME)
    return f"{ship.pennant} is named {ship.given_name}."


@OVERRIDES.add("grant", "Give a captain a ship")
def grant(night: Night, ask: k.Ask) -> str:
    """Nothing was paid for her, so her loss allows no new ship (CA16)."""
    state = night.state
    if state.phase in ("set-up", "battle"):
        raise k.Refusal("The fleets are already meeting. Give the ship before the bids, or after the battle.")
    owner = _ask_player(state, ask, "to", "Captain", state.players)
    ships = state.fleets[owner.side].ships
    if sum(not ship.paid for ship in ships) >= MOST_GRANTED:
        raise k.Refusal(f"A fleet may have at most {MOST_GRANTED} ships from the umpire.")
    purchase = Purchase(ask_row(night.club, owner.side, ask), ask_name(ask))
    marks, taken = (f"{state.battle}x{number}" for number in count(1)), {ship.id for ship in ships}
    ship = launch(
        state, owner, purchase, next(mark for mark in marks if f"{owner.id}-{mark}" not in taken), 0
    )
    return f"{owner.name} is given {ship.name}, {a(ship.row.label)}."
