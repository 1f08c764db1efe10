"""The standing order that moves escorts to the lanes under attack."""

from functools import lru_cache

from flagplot.kernel import counted
from flagplot.systems.warplan.combat.convoy import escorts_needed
from flagplot.systems.warplan.play.trade import escortable_loads
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Known, turn_of
from flagplot.systems.warplan.theatre import Theatre

# Attacks are dated by spells of so many turns, so that escorts are not shuffled after each.
_SPELL = 5


def escort_changes(theatre: Theatre, known: Known, country: str) -> list[tuple[str, int]]:
    """WP6.5: the lanes whose escorts should change, with the new number. Those that lose some come first."""
    if not (pool := known.economies[country].pools["escorts"]):
        return []
    lanes, turn = theatre.sailing_order[country], turn_of(known)
    carried = escortable_loads(theatre, known, country)
    attacked = [known.tolls[key].turn for key in lanes]
    changes = _changes(
        pool,
        tuple([carried.get(key, 0) for key in lanes]),
        tuple([(turn - last) // _SPELL if last else turn for last in attacked]),
        tuple([known.traffic[key].escorts for key in lanes]),
    )
    return [(lanes[place], number) for place, number in changes]


@lru_cache(maxsize=4096)
def _changes(
    pool: int, loads: tuple[int, ...], quiet: tuple[int, ...], assigned: tuple[int, ...]
) -> list[tuple[int, int]]:
    """WP6.5: full cover goes first to the lanes most lately attacked, and among those to the busiest."""
    wanted = [0] * len(loads)
    for lane in sorted(range(len(loads)), key=lambda lane: (quiet[lane], -loads[lane])):
        wanted[lane] = min(pool, escorts_needed(loads[lane]))
        pool -= wanted[lane]
    changes = [(lane, number) for lane, number in enumerate(wanted) if number != assigned[lane]]
    return sorted(changes, key=lambda change: change[1] - assigned[change[0]])


def follow_the_attacks(war: War) -> None:
    """WP6.5: before the convoys sail, the escorts of a side that has asked for it are shared out afresh."""
    lines = []
    for country in war.countries() if war.side in war.state.following else ():
        for key, number in escort_changes(war.theatre, war.state, country):
            war.state.traffic[key].escorts = number
            lines.append(f"The {war.theatre.lanes[key].name} lane now has {counted(number, 'escort')}.")
    if lines:
        war.tell(war.side, "Escorts move to follow the attacks.", "WP6.5", lines=lines)
