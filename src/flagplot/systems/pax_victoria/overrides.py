"""What control may do outside the rules."""

from collections.abc import Callable

from flagplot.kernel import Ask, Option, Override, Refusal, Table, listed
from flagplot.systems.pax_victoria.home.diplomacy import leave_alliance, set_war, turn_out_garrisons, unite
from flagplot.systems.pax_victoria.land.ground import destroy
from flagplot.systems.pax_victoria.scenario import LEAST_STRENGTH, MOST_STRENGTH
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.sea.control import settle_box
from flagplot.systems.pax_victoria.state import SHIPS, Piece, Ship, State, Unit, kind_name
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.world import Setting, World
from flagplot.toolkit import Overrides

OVERRIDES = Overrides[Turn]()


def _nation(world: World, ask: Ask, name: str = "nation") -> str:
    return ask.pick(name, name.title(), world.names)


def _piece(world: World, ask: Ask, fits: Callable[[Piece], bool] = lambda _: True) -> Piece:
    nation = _nation(world, ask)
    pieces: list[Piece] = [*world.army(nation), *world.navy(nation)]
    tags = {piece.tag: piece for piece in pieces if fits(piece)}

    def describe(tag: str) -> Option:
        return Option(tags[tag].label, counter=tags[tag].id, note=world.board.place(tags[tag].at))

    return tags[ask.pick("unit", "Unit", tags, describe=describe)]


def _place(world: World, ask: Ask, nation: str, kind: str, name: str, crippled: bool = False) -> str:
    """Somewhere that a counter of this kind can stand."""
    board = world.board

    def barred(at: str) -> Refusal | None:
        if at in board.zones:
            return Refusal("A crippled Fleet stays in port.", "PN9") if crippled else None
        if at in board.ports:
            friendly = world.friendly(nation, world.port_owner(at))
            return None if friendly else Refusal("That port is not friendly to it.", "PN3")
        there = (world.forts if world.roles[kind] == "fortress" else world.troops).get(
            at
        ) or world.stranger_in(nation, at)
        return Refusal(f"{world.name(there)} is there.", "PL1") if there else None

    return ask.pick(
        name,
        "Where",
        list(board.sailing if kind in SHIPS else board.homeland),
        describe=lambda at: Option(board.names.get(at) or board.place(at), place=board.spot(at)),
        bar=barred,
    )


def _settle(world: World, *places: str) -> None:
    for at in places:
        if at in world.board.zones:
            settle_box(world, at, reinforce=False)


def _signed(amount: int, what: str) -> str:
    return f"{'gains' if amount >= 0 else 'loses'} {abs(amount)} {what}"


@OVERRIDES.add("money", "Grant or take money")
def money(turn: Turn, ask: Ask) -> str:
    nation = _nation(turn.world, ask)
    amount = ask.number(
        "amount", "Money to add, or with a minus to take", -turn.cabinets[nation].treasury, 999
    )
    turn.cabinets[nation].treasury += amount
    return f"{turn.names[nation]} {_signed(amount, 'money')}."


@OVERRIDES.add("grant", "Grant a unit or a ship")
def grant(turn: Turn, ask: Ask) -> str:
    world = turn.world
    nation, kind = _nation(world, ask), ask.pick("unit", "Unit", [*world.roles, *SHIPS], describe=kind_name)
    at = _place(world, ask, nation, kind, "at")
    piece: Piece
    if kind == "fleet":
        strength = ask.number("strength", "Strength", LEAST_STRENGTH, MOST_STRENGTH, default=LEAST_STRENGTH)
        piece = world.launch(nation, kind, at, strength)
    else:
        piece = world.launch(nation, kind, at) if kind in SHIPS else world.raise_unit(nation, kind, at)
    _settle(world, at)
    return f"{world.name(piece)} is placed at {world.board.place(at)}."


@OVERRIDES.add("move", "Move a unit or a ship")
def move(turn: Turn, ask: Ask) -> str:
    world = turn.world
    piece = _piece(world, ask)
    was, crippled = piece.at, isinstance(piece, Ship) and piece.damage >= CRIPPLED
    to = _place(world, ask, piece.nation, piece.kind, "to", crippled)
    if isinstance(piece, Ship):
        world.sail([(piece, to)])
    elif isinstance(piece, Unit):
        world.shift([(piece, to)])
    _settle(world, was, to)
    return f"{world.name(piece)} is moved from {world.board.place(was)} to {world.board.place(to)}."


@OVERRIDES.add("damage", "Flip a unit, or set a Fleet's damage")
def damage(turn: Turn, ask: Ask) -> str:
    world = turn.world
    piece = _piece(world, ask, lambda each: each.kind == "fleet" or world.roles.get(each.kind, "hq") != "hq")
    if isinstance(piece, Ship):
        most = CRIPPLED if piece.at in world.board.ports else CRIPPLED - 1
        piece.damage = ask.number("damage", "Damage that it is to have (five only in port)", 0, most)
        return f"{world.name(piece)} now has {piece.damage or 'no'} damage."
    assert isinstance(piece, Unit)
    piece.half = not piece.half
    cabinet = turn.cabinets[piece.nation]
    cabinet.works = [work for work in cabinet.works if work.unit != piece.id]
    return f"{world.name(piece)} is flipped to {'half' if piece.half else 'full'} strength."


@OVERRIDES.add("remove", "Remove a unit or a ship")
def remove(turn: Turn, ask: Ask) -> str:
    world = turn.world
    piece = _piece(world, ask)
    if isinstance(piece, Ship):
        world.remove_ship(piece)
    elif isinstance(piece, Unit):
        destroy(world, turn.cabinets[piece.nation], piece)
    _settle(world, piece.at)
    return f"{world.name(piece)} is removed."


@OVERRIDES.add("cede", "Hand over hexes or cities")
def cede(turn: Turn, ask: Ask) -> str:
    world = turn.world
    board = world.board
    nation = _nation(world, ask, "to")
    hexes = ask.several(
        "hexes",
        "Hexes",
        list(board.homeland),
        least=1,
        most=50,
        describe=lambda at: Option(board.place(at), place=at),
    )
    for at in hexes:
        world.hand_over(at, nation)
    return f"{world.names[nation]} is given {listed(map(board.place, hexes))}."


@OVERRIDES.add("relations", "Set war, peace or alliance")
def relations(turn: Turn, ask: Ask) -> str:
    world = turn.world
    nation = _nation(world, ask)
    other = ask.pick("with", "With", {key: name for key, name in world.names.items() if key != nation})
    stance = ask.pick("now", "Are now", {"war": "At war", "peace": "At peace", "alliance": "Allies"})
    if world.friendly(nation, other) or stance == "alliance":
        leave_alliance(world, nation)
    if stance == "alliance":
        members = [other, *world.powers[other].allies]
        for member in members:
            set_war(world, nation, member, False)
        unite(world, [nation, *members])
    else:
        set_war(world, nation, other, stance == "war")
    moved = "".join(f" {world.name(unit)} moves out to {unit.at}." for unit, _ in turn_out_garrisons(world))
    _settle(world, *world.board.zones)
    standing = "allies" if stance == "alliance" else f"at {stance}"
    return f"{world.names[nation]} and {world.names[other]} are now {standing}.{moved}"


@OVERRIDES.add("card", "Grant a trade card")
def card(turn: Turn, ask: Ask) -> str:
    world = turn.world
    nation = _nation(world, ask)
    cabinet = turn.cabinets[nation]
    if len(cabinet.cards) >= world.house.hand:
        raise Refusal(f"{world.names[nation]}'s hand is full.", "PG5")
    good = ask.pick("card", "Card", world.house.goods)
    cabinet.cards = sorted([*cabinet.cards, good])
    return f"{world.names[nation]} is given a card of {good}."


@OVERRIDES.add("fatigue", "Change fatigue")
def fatigue(turn: Turn, ask: Ask) -> str:
    world = turn.world
    nation = _nation(world, ask)
    cabinet, power = turn.cabinets[nation], world.powers[nation]
    amount = ask.number("amount", "Fatigue to add, or with a minus to take", -cabinet.fatigue, 999)
    cabinet.fatigue += amount
    recovers = power.collapsed and cabinet.fatigue < world.house.collapse_at
    power.collapsed = power.collapsed and not recovers
    recovery = ", and its economy recovers" if recovers else ""
    return f"{world.names[nation]} {_signed(amount, 'fatigue')}{recovery}."


@OVERRIDES.add("chits", "Change logistics chits")
def chits(turn: Turn, ask: Ask) -> str:
    world = turn.world
    nation = _nation(world, ask)
    power = world.powers[nation]
    power.chits = ask.number("chits", "Chits that it is to have", 1, 20)
    power.in_cup = min(power.in_cup, power.chits)
    return f"{world.names[nation]} now has {power.chits} logistics chits."


@OVERRIDES.add("points", "Award points")
def points(turn: Turn, ask: Ask) -> str:
    nation = _nation(turn.world, ask)
    amount = ask.number("amount", "Points to add, or with a minus to take", -99, 99)
    turn.cabinets[nation].awarded += amount
    return f"{turn.names[nation]} {_signed(amount, 'points')}."


def overrides_of(setting: Setting) -> list[Override[State]]:
    def during_the_war(state: State, table: Table) -> Turn:
        if not state.turn or state.scores:
            raise Refusal("That can be done only while the war is on, after grand strategy is chosen.", "PG1")
        return Turn(setting, state, table, {})

    return OVERRIDES.bind(during_the_war)
