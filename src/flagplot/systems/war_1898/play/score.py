"""The score (SA8 to SA10)."""

from flagplot.kernel import Outcome, capital, listed
from flagplot.systems.war_1898.scenario import COUNTRY, ENEMY, SIDES, SPAIN, TRANSPORT, US, Prize
from flagplot.systems.war_1898.state import Credit, Record, Ship, State
from flagplot.systems.war_1898.words import ship_name
from flagplot.systems.war_1898.world import World


def credit(record: Record, side: str, what: str, rule: str, points: int, count: int = 1) -> None:
    for line in record.score:
        if (line.side, line.what) == (side, what):
            line.count += count
            line.points += points
            return
    record.score.append(Credit(side, what, rule, count, points))


def sinking_points(world: World, ship: Ship) -> int:
    """SA9 for a transport, and the house figure of SA10 for any other ship."""
    return world.scenario.points.transport_sunk if ship.type == TRANSPORT else world.of(ship).points


def sinking(ship: Ship) -> str:
    """The line of the score sheet for a warship sunk."""
    return f"Sank {ship_name(ship)}"


def prize_for(world: World, side: str, station: str) -> Prize | None:
    """SA8: the pair of towns that a station belongs to, if the side scores for bombarding it."""
    return world.towns.get(station) if side == SPAIN else None


def prize_points(world: World, record: Record, prize: Prize, station: str) -> int:
    """SA8: what bombarding one more of a pair of places earns, by the ruling."""
    others = [place in record.bombarded for place in prize.places if place != station]
    earned = {"each": True, "either": not any(others), "both": all(others)}[world.rulings.bombard]
    return prize.points if earned else 0


def unconquered(world: World, record: Record) -> list[Credit]:
    """SA9: Spain's points for each target where no troops have landed."""
    return [
        Credit(SPAIN, f"No troops landed {_where(world, target.name)}", "SA9", 1, target.unconquered)
        for target in world.scenario.targets
        if not any(beach in record.landed for beach in target.beaches)
    ]


def _where(world: World, name: str) -> str:
    beaches = world.targets[name].beaches
    return f"at {listed(map(world.name, beaches))}" if len(beaches) == 1 else f"in {name}"


def close_score(world: World, state: State) -> None:
    """SA9, SA10: add the points that come only at the end."""
    state.record.score += unconquered(world, state.record)
    for side, command in state.commands.items():
        if command.foundered:
            points, count = sum(command.foundered.values()), len(command.foundered)
            credit(state.record, ENEMY[side], "Enemy ships lost adrift", "SA10", points, count)


def totals(lines: list[Credit]) -> dict[str, int]:
    return {side: sum(line.points for line in lines if line.side == side) for side in SIDES}


def outcome(world: World, record: Record) -> Outcome:
    """SA10: the higher score wins, and level is a draw."""
    scores = totals(record.score)
    high, low = max(scores.values()), min(scores.values())
    if high == low:
        return Outcome((), f"The war is drawn, at {high} points each.", scores, world.calendar.turns)
    winner = US if scores[US] == high else SPAIN
    text = f"{capital(COUNTRY[winner])} wins, by {high} points to {low}."
    return Outcome((winner,), text, scores, world.calendar.turns)
