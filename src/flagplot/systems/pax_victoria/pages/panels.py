"""A seat's page: warnings, the map and the tables."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flagplot.display import Cell, Facts, Grid, Notice, Panel, Value
from flagplot.kernel import counted, listed
from flagplot.systems.pax_victoria.forms.desk import Desk, figures
from flagplot.systems.pax_victoria.forms.home import unsigned
from flagplot.systems.pax_victoria.home import economy, logistics, victory
from flagplot.systems.pax_victoria.home.strategy import forces_of
from flagplot.systems.pax_victoria.pages.aims import aim_of, guide_of
from flagplot.systems.pax_victoria.pages.chart import chart_of
from flagplot.systems.pax_victoria.state import PREFERENCES, Cabinet, Piece, Ship, kind_name
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting


def panels_of(desk: Desk, view: View) -> Iterator[Panel]:
    playing = bool(view.nation and view.turn and not view.scores)
    yield aim_of(desk, view)
    if view.nation and view.turn <= 2 and not view.scores:
        yield guide_of(desk)
    if playing:
        yield from _warnings(desk)
    if view.scores:
        yield _scores(desk, view)
    yield chart_of(desk, view)
    if not view.turn:
        yield before_picks(desk.setting)
        return
    if view.nation:
        yield from _cabinet(desk, desk.cabinet)
    yield _nations(desk)
    if view.cabinets and not view.nation:
        yield _cabinets(desk, view)
    if view.treaties:
        yield _treaties(desk, view)
    yield _zones(desk, view)
    yield from _forces(desk)


def before_picks(setting: Setting) -> Grid:
    rows = []
    for key, nation in setting.nations.items():
        kinds = Counter(kind_name(force.kind) for force in forces_of(setting, key, ""))
        forces = ", ".join(f"{kind} ×{count}" for kind, count in kinds.items())
        if nation.cheap_picks:
            forces += f". Half price: {listed(nation.cheap_picks)}"
        income = len(setting.board.cities_of(key)) * setting.house.city_income + nation.industry
        rows.append(
            (Cell(nation.name, key), nation.fleets, nation.reserves, nation.rail_moves, income, forces)
        )
    columns = ["Nation", "Fleets", "Reserves", "Rail moves", "Income", "Other forces"]
    return Grid("The nations, before any picks", columns, rows)


def _names(desk: Desk, nations: list[str] | tuple[str, ...]) -> str:
    return listed(desk.world.names[nation] for nation in nations)


def _badge(desk: Desk, nation: str) -> Cell:
    return Cell(desk.world.names[nation], nation)


def _where(desk: Desk, at: str) -> Cell:
    board = desk.board
    return Cell(board.names.get(at) or board.place(at), place=board.spot(at))


def _warnings(desk: Desk) -> Iterator[Notice]:
    world, cabinet = desk.world, desk.cabinet
    if hungry := [unit.label for unit in desk.army.values() if unit.at not in desk.fed]:
        yield Notice(f"Out of supply, and to lose a step at the end of the turn: {listed(hungry)}.", "PL9.4")
    for city in world.cities(desk.nation):
        garrison, beside = world.troops.get(city), map(world.troops.get, desk.board.beside[city])
        threatened = any(unit and world.hostile(desk.nation, unit.nation) for unit in beside)
        if threatened and garrison and garrison.half and city not in world.forts:
            yield Notice(
                f"{garrison.label} in {desk.board.place(city)} is flipped. Even an attack that fails "
                "will most likely destroy it and take the city. Restore it, or hit the enemy first.",
                "PL5",
            )
    if economy.is_blockaded(world, desk.nation):
        points = desk.house.points.blockade
        cost = f", which costs {counted(points, 'point')} a turn" if points else ""
        yield Notice(
            f"You are blockaded{cost}. Take the control box of a zone beside one of your ports.", "PG6.1"
        )
    elif desk.house.closed_port_loss and (closed := economy.closed_ports(world, desk.nation)):
        yield Notice(
            f"The enemy has closed {listed(map(desk.board.place, closed))}, which costs you income.", "PG6.3"
        )
    if not victory.is_proven(world, desk.nation) and 2 * desk.turn > desk.house.turns:
        short = counted(desk.house.proof - world.powers[desk.nation].attacks_won, "more attack")
        yield Notice(f"Your objectives score nothing until you win {short}, on land or at sea.", "PG8.3")
    bill = sum(logistics.price(world, work) for work in cabinet.works)
    if world.powers[desk.nation].collapsed:
        yield Notice("Your economy has collapsed.", "PG7")
    elif 4 * (cabinet.fatigue + bill) >= 3 * desk.house.collapse_at:
        room = desk.house.collapse_at - cabinet.fatigue
        yield Notice(f"{room} more fatigue will collapse your economy. The works waiting cost {bill}.", "PG7")
    for other in desk.others:
        offer = world.powers[other].offers.get(desk.nation)
        if offer and world.powers[desk.nation].offers.get(other) != offer:
            yield Notice(f"{world.names[other]} offers {offer}. Declare {offer} to accept.", "PG4")
    for number, treaty in unsigned(desk).items():
        offer = f"{world.names[treaty.signed[0]]} proposes Treaty {number}: “{treaty.text}”"
        yield Notice(f"{offer} To agree, give the order Sign a treaty.", "PG4")


def _hand(desk: Desk, cabinet: Cabinet) -> str:
    return (
        f"{listed(cabinet.cards)}, worth {economy.worth(desk.house, cabinet.cards)}"
        if cabinet.cards
        else "None"
    )


def _army(desk: Desk, cabinet: Cabinet) -> str:
    limit = logistics.army_limit(desk.world, cabinet)
    text = f"Strength {desk.world.army_strength(desk.nation)}; full mobilisation is {cabinet.mobilisation}"
    return text if limit is None else f"{text}, and the most is {limit}"


def _cabinet(desk: Desk, cabinet: Cabinet) -> Iterator[Panel]:
    world, power = desk.world, desk.world.powers[desk.nation]
    reserves = sum(unit.kind == "reserve" for unit in desk.army.values())
    yield Facts(
        "The home front",
        [
            ("Treasury", cabinet.treasury),
            ("Fatigue", f"{cabinet.fatigue} of {desk.house.collapse_at}"),
            ("Trade cards", _hand(desk, cabinet)),
            ("Reserves in the pool", max(0, cabinet.counters.get("reserve", 0) - reserves)),
            ("Moves a turn", f"{power.rail_moves} by rail, {desk.house.sea_moves} by sea"),
            ("Army", _army(desk, cabinet)),
            ("Last turn of the war", desk.house.turns),
        ],
    )
    if cabinet.works:
        works = [(logistics.describe(world, work), logistics.price(world, work)) for work in cabinet.works]
        yield Grid("Works waiting for a chit", ["Work", "Cost"], works)
    doubt = ", judged by what is in sight" if desk.house.fog == "fleets" else ""
    yield Facts(f"Your score if the war ended now{doubt}", victory.score(world, desk.nation, cabinet))
    aims = [
        (
            victory.aim(world, cabinet, each),
            f"{victory.points_for(desk.setting, each)}: {victory.meaning(desk.setting, each, desk.nation)}",
        )
        for each in cabinet.objectives
    ]
    yield Facts("What your objectives are worth", aims)
    standing = [(topic.title(), choices[cabinet.prefers(topic)]) for topic, choices in PREFERENCES.items()]
    yield Facts("Standing preferences", standing, folded=True)


def _nations(desk: Desk) -> Grid:
    world = desk.world
    rows: list[list[str | int | Cell]] = []
    for nation in world.names:
        power = world.powers[nation]
        offers = [f"offers {offer} to {world.names[other]}" for other, offer in sorted(power.offers.items())]
        notes = [
            note for note, so in (("blockaded", power.blockaded), ("collapsed", power.collapsed)) if so
        ] + offers
        rows.append(
            [
                _badge(desk, nation),
                len(world.cities(nation)),
                world.army_strength(nation),
                power.victories,
                power.chits,
                _names(desk, power.enemies),
                _names(desk, power.allies),
                "; ".join(notes),
            ]
        )
    return Grid(
        "The nations",
        ["Nation", "Cities", "Army", "Victories", "Chits", "At war with", "Allies", "Notes"],
        rows,
    )


def _cabinets(desk: Desk, view: View) -> Grid:
    rows: list[list[str | int | Cell]] = []
    for nation in desk.world.names:
        cabinet = view.cabinets[nation]
        aims = "; ".join(victory.aim(desk.world, cabinet, each) for each in cabinet.objectives)
        points = sum(points for _, points in victory.score(desk.world, nation, cabinet))
        works = "; ".join(logistics.describe(desk.world, work) for work in cabinet.works)
        rows.append(
            [
                _badge(desk, nation),
                points,
                cabinet.treasury,
                cabinet.fatigue,
                _hand(desk, cabinet),
                aims,
                works,
            ]
        )
    columns = ["Nation", "Score now", "Treasury", "Fatigue", "Trade cards", "Objectives", "Works waiting"]
    return Grid("Secrets of state", columns, rows, folded=True)


def _treaties(desk: Desk, view: View) -> Grid:
    rows: list[list[str | int]] = []
    for number, treaty in enumerate(view.treaties, 1):
        awaited = [party for party in treaty.parties if party not in treaty.signed]
        standing = f"awaits {_names(desk, awaited)}" if awaited else "in force"
        kept = "Secret" if treaty.secret else "Public"
        rows.append([number, treaty.text, _names(desk, treaty.parties), treaty.turn, f"{kept}, {standing}"])
    note = "The referee records treaties, and does not enforce them (PG4)."
    return Grid("Treaties", ["No.", "Text", "Between", "Turn", "Standing"], rows, note)


def _zones(desk: Desk, view: View) -> Grid:
    world = desk.world
    rows = []
    for zone in desk.board.zones:
        seen = view.sight is None or zone in view.sight
        holders = _names(desk, world.controllers(zone)) or ("Nobody" if seen else "Out of sight")
        ports = listed(desk.board.names[port] for port in desk.board.zone_ports[zone])
        rows.append(
            (
                _where(desk, zone),
                holders,
                ports,
                listed(desk.board.names[z] for z in desk.board.seaways[zone]),
            )
        )
    return Grid("Sea zones", ["Zone", "Controlled by", "Ports", "Borders"], rows, folded=True)


def _forces(desk: Desk) -> Iterator[Grid]:
    def row(piece: Piece) -> tuple[str, str, Cell, str]:
        if isinstance(piece, Ship):
            note = "in the control box" if piece.box else ""
        else:
            note = "out of supply" if piece.nation == desk.nation and piece.at not in desk.fed else ""
        return piece.label, figures(desk.world, piece), _where(desk, piece.at), note

    columns = ["Unit", "Figures", "Where", "Notes"]
    if desk.nation:
        own = [*desk.army.values(), *desk.navy.values()]
        yield Grid("Your forces", columns, [row(each) for each in own], forces=True)
    pieces: list[Piece] = [*desk.world.units.values(), *desk.world.ships.values()]
    others = sorted((each for each in pieces if each.nation != desk.nation), key=lambda each: each.nation)
    rows = [(_badge(desk, each.nation), *row(each)) for each in others]
    title = "Other nations' forces" if desk.nation else "Forces"
    yield Grid(title, ["Nation", *columns], rows, folded=True, forces=True)


def _scores(desk: Desk, view: View) -> Grid:
    totals = {nation: sum(points for _, points in view.scores[nation]) for nation in desk.world.names}
    rows: list[Sequence[Value]] = []
    for nation in sorted(totals, key=lambda each: -totals[each]):
        rows += [(_badge(desk, nation), Cell(str(totals[nation]), strong=True)), *view.scores[nation]]
    return Grid("Final scores", ["For", "Points"], rows, "A tie goes to cities, then to the army (PG8.5).")
