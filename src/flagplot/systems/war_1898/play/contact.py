"""Fleets at one station: who finds whom, who gets away, and who fights (SA6.6 to SA6.9, SA7.7)."""

from collections.abc import Sequence

from flagplot.kernel import at_most, dice
from flagplot.systems.war_1898.play.battles import join_battle
from flagplot.systems.war_1898.play.chase import evasion_chances, offers_battle, search_chances, speed_lead
from flagplot.systems.war_1898.play.defences import batteries_against, shelters
from flagplot.systems.war_1898.play.movement import ready_to_sail, run_for_port, works_outside
from flagplot.systems.war_1898.play.resolver import line_of, strength
from flagplot.systems.war_1898.play.sightings import note_empty_harbour, sight, supposed
from flagplot.systems.war_1898.play.tasks import SHORE_WORK, attacks_shore
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import ENEMY, SIDES, SPAIN, US
from flagplot.systems.war_1898.state import Fleet, ships_of
from flagplot.systems.war_1898.words import by_type, types_of

Present = dict[str, list[Fleet]]


def _present(war: War, stations: list[str]) -> dict[str, Present]:
    """Each side's fleets at some stations."""
    found: dict[str, Present] = {station: {US: [], SPAIN: []} for station in stations}
    for side, fleet in war.fleets.all:
        if fleet.at in found and fleet.voyage is None:
            found[fleet.at][side].append(fleet)
    return found


def clear_harbours(war: War) -> None:
    """SA6.6: a fleet that puts to sea must get past any enemy outside. One that stays meets him later."""
    leaving: dict[str, list[tuple[str, Fleet]]] = {}
    for side, fleet, _ in war.fleets.active:
        if not fleet.harbour:
            continue
        if fleet.route:
            leaving.setdefault(fleet.at, []).append((side, fleet))
        elif works_outside(fleet):
            fleet.harbour = False
    # In a fixed order, so that the order of one side's reports says nothing of the other's fleets.
    for station in sorted(leaving):
        ready = [fleet for side, fleet in leaving[station] if ready_to_sail(war, side, fleet)]
        for fleet in ready:
            fleet.harbour = False
        if ready and all((present := _present(war, [station])[station]).values()):
            _meet(war, station, present)


def make_contacts(war: War) -> None:
    """SA6.6, SA6.7: at each station the shore and the ships look out, and fleets of both sides may meet."""
    for station, present in _present(war, sorted(_in_sight(war))).items():
        american, spanish = present[US], present[SPAIN]
        if american:
            _watch_shore(war, station, US, american, spanish)
        if spanish:
            _watch_shore(war, station, SPAIN, spanish, american)
        if american and spanish:
            _meet(war, station, present)


def _in_sight(war: War) -> set[str]:
    """The stations with anything to see: both sides, a fleet off a foreign port, or a shore attack."""
    owners, sides, found = war.world.port_owners, dict(war.fleets.moorings), set()
    for side, fleet, _ in war.fleets.active:
        if fleet.voyage is None:
            at = fleet.at
            if sides.setdefault(at, side) != side or (
                not fleet.route and (owners.get(at, side) != side or fleet.task in SHORE_WORK)
            ):
                found.add(at)
    return found


def _watch_shore(war: War, station: str, side: str, fleets: list[Fleet], enemies: list[Fleet]) -> None:
    """SA6.7: the shore sees whoever blockades or attacks it, and a fleet off a port sees who is inside."""
    arrived, attacking, blockading = False, [], []
    for fleet in fleets:
        if not fleet.route:
            arrived = True
            if fleet.task in ("blockade", "attack"):
                blockading.append(fleet)
            elif fleet.task in SHORE_WORK and attacks_shore(war, side, fleet):
                attacking.append(fleet)
    if attacking:
        sight(war, ENEMY[side], attacking, "contact", attacking[0].task)
    if blockading:
        heavy = any(ship.type == "B" for ship in ships_of(blockading))
        wanted = ("coast", "battleships") if heavy else ("coast",)
        wake = next((each for each in wanted if each in war.state.commands[ENEMY[side]].wakes), "blockade")
        sight(war, ENEMY[side], blockading, wake, "blockade")
    if arrived and enemies and (inside := [fleet for fleet in enemies if fleet.harbour]):
        sight(war, side, inside, "contact")
    elif arrived:
        note_empty_harbour(war, side, station)


def _meet(war: War, station: str, present: Present) -> None:
    """SA6.8: there is one battle at most, but a chase that fails leaves the other side free to attack."""
    found = {side: _search(war, station, side, present) for side in SIDES}
    for side in SIDES:
        if not found[side]:
            continue
        enemy, turn = ENEMY[side], war.state.turn
        quarry = [fleet for fleet in found[side] if fleet.rests <= turn or attacks_shore(war, enemy, fleet)]
        sortie = any(attacks_shore(war, enemy, fleet) for fleet in quarry)
        ready = [fleet for fleet in present[side] if fleet.rests <= turn and (sortie or not fleet.harbour)]
        in_port = any(fleet.harbour for fleet in quarry)
        ours = batteries_against(war.world, war.state.record, enemy, station) if sortie else 0
        theirs = batteries_against(war.world, war.state.record, side, station) if in_port else 0
        hunters = _willing(war, side, ready, quarry, ours, theirs) if quarry else []
        if not hunters:
            continue
        sight(war, enemy, hunters, "contact")
        sight(war, side, quarry, "contact")
        if sortie or in_port or _willing(war, enemy, quarry, hunters) or _chase(war, side, hunters, quarry):
            join_battle(war, station, side, {side: hunters, enemy: quarry}, ours or theirs)
            return


def _search(war: War, station: str, side: str, present: Present) -> list[Fleet]:
    """SA6.6: the enemy fleets that a side finds and could attack. A shore attack needs no roll."""
    world, enemy = war.world, ENEMY[side]
    lookouts = [fleet for fleet in present[side] if not fleet.harbour]
    at_sea = [fleet for fleet in present[enemy] if not fleet.harbour]
    found = at_sea and [fleet for fleet in at_sea if attacks_shore(war, enemy, fleet)]
    if lookouts and len(found) < len(at_sea):
        search = at_most("Search", dice(1, 6), search_chances(world.house, lookouts), "found", "missed")
        if war.secret_dice(side, "Search", world.name(station)).draw(search):
            found = at_sea
            sight(war, side, found, "contact")
    if lookouts and _reaches_port(war, station, side, [fleet for fleet in lookouts if fleet.on_station]):
        return found + [fleet for fleet in present[enemy] if fleet.harbour]
    return found


def _reaches_port(war: War, station: str, side: str, fleets: Sequence[Fleet]) -> bool:
    """SA6.4, SA7.7: any fleet can get at ships in an enemy roadstead, but in a harbour only by attacking."""
    if not fleets or war.world.stations[station].owner != ENEMY[side]:
        return False
    attacking = any(fleet.task == "attack" and fleet.rests <= war.state.turn for fleet in fleets)
    return attacking or not shelters(war.world, war.state.record, station)


def _willing(
    war: War, side: str, fleets: list[Fleet], enemies: list[Fleet], ours: int = 0, theirs: int = 0
) -> list[Fleet]:
    """SA6.8: the fleets that offer battle. `ours` and `theirs` are the guns of any batteries in range."""
    world, in_port = war.world, any(fleet.harbour for fleet in enemies)
    stances = {
        fleet.id: "fight" if in_port and fleet.task == "attack" and fleet.on_station else fleet.stance
        for fleet in fleets
    }
    able = [fleet for fleet in fleets if stances[fleet.id] != "evade" and world.armed(fleet.ships)]
    own = strength(line_of(world, ships_of(able)), ours)
    judged = strength(supposed(world, side, types_of(ships_of(enemies))), theirs)
    return able if offers_battle([stances[fleet.id] for fleet in able], own, judged) else []


def _chase(war: War, side: str, hunters: list[Fleet], quarry: list[Fleet]) -> bool:
    """SA6.9: roll for fleets that decline battle, and say whether they are caught."""
    world, enemy, station = war.world, ENEMY[side], quarry[0].at
    chances = evasion_chances(world.house, speed_lead(world, quarry, hunters))
    # The odds would tell each side of the other's coal, so only the umpire sees the roll.
    evasion = at_most("Evasion", dice(1, 6), chances, "escaped", "caught")
    if not war.secret_dice(enemy, "Evasion", world.name(station)).draw(evasion):
        return True
    for ship in ships_of(hunters + quarry):
        ship.fought = war.state.turn
    chased = by_type(types_of(ships_of(quarry)))
    text = f"The enemy force of {chased} declines battle at {world.name(station)}, is chased, and gets away."
    war.tell(side, text, "SA6.9", station)
    for fleet in quarry:
        _escape(war, enemy, fleet, by_type(types_of(ships_of(hunters))))
    return False


def _escape(war: War, side: str, fleet: Fleet, pursuers: str) -> None:
    """SA6.9: a fleet chased off its station goes to port, and then comes back."""
    fleet.rests = war.state.turn + war.world.house.lull
    port = "" if fleet.route else run_for_port(war, side, fleet, and_back=True)
    bound = f" It runs for {war.world.name(port)}." if port and fleet.route else ""
    text = f"{fleet.name} is chased at {war.world.name(fleet.at)} by {pursuers}, and gets away.{bound}"
    war.tell(side, text, "SA6.9", fleet.at)
