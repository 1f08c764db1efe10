"""The score, and how the war ends."""

from flagplot.kernel import Outcome
from flagplot.systems.warplan.state import Known, turn_of
from flagplot.systems.warplan.theatre import Theatre


def conquests(theatre: Theatre, known: Known, side: str) -> list[str]:
    """WP3.3: the objectives that a side holds and did not start with."""
    held = (port for port in theatre.objectives if theatre.holder(known, port) == side)
    return [port for port in held if theatre.side_of[theatre.owners[port]] != side]


def head_start(theatre: Theatre, side: str) -> int:
    """WP3.3: the points that a side begins with."""
    return max(0, theatre.house.head_start if side == theatre.first else -theatre.house.head_start)


def cargo_points(theatre: Theatre, known: Known, side: str) -> int:
    """WP3.3: the points for the merchants that have arrived."""
    return known.delivered.get(side, 0) * theatre.house.delivery_points // 1000


def score(theatre: Theatre, known: Known, side: str) -> int:
    """WP3.3: what a side has sunk and brought home, the objectives it has taken, and any head start."""
    taken = sum(theatre.objectives[port] for port in conquests(theatre, known, side))
    return known.sinkings[side] + cargo_points(theatre, known, side) + taken + head_start(theatre, side)


def outcome(theatre: Theatre, known: Known) -> Outcome:
    """WP3.3: the higher score wins. WP21.4: but a side that has been starved loses, whatever the score."""
    scores = {side: score(theatre, known, side) for side in theatre.sides}
    if known.starved:
        winner = theatre.enemy(theatre.side_of[known.starved])
        text = f"{known.starved}'s reserves have run out. Victory for the {theatre.sides[winner]}."
        return Outcome((winner,), text, scores, turn_of(known))
    low, high = sorted(scores.values())
    winners = tuple(side for side in scores if scores[side] == high)
    text = f"Victory for the {theatre.sides[winners[0]]}, by {high} points to {low}."
    return Outcome(
        winners,
        text if high > low else f"The war is drawn at {high} points each.",
        scores,
        theatre.house.turns,
    )
