"""The steps of a turn, run in order until somebody has a decision (SA1, SA6.11)."""

from itertools import pairwise
from operator import attrgetter

from flagplot.kernel import EVERYONE, counted
from flagplot.systems.war_1898.play.blockades import start_clocks
from flagplot.systems.war_1898.play.bunkering import watch_coal
from flagplot.systems.war_1898.play.company import keep_company
from flagplot.systems.war_1898.play.contact import clear_harbours, make_contacts
from flagplot.systems.war_1898.play.convoys import muster_convoys
from flagplot.systems.war_1898.play.movement import arrive, berth, steam
from flagplot.systems.war_1898.play.neutrals import roll_for_neutrals, take_effect
from flagplot.systems.war_1898.play.reinforcements import reinforce, release
from flagplot.systems.war_1898.play.repairs import allot_repairs, repair
from flagplot.systems.war_1898.play.score import close_score, outcome
from flagplot.systems.war_1898.play.tasks import work
from flagplot.systems.war_1898.play.war import War


def _next_turn(war: War) -> None:
    war.state.turn += 1


def _start_of_turn(war: War) -> None:
    """SA11, SA12, SA17, SA21: whatever is due on this date."""
    if war.state.turn in war.world.calendar.roll_turns:
        allot_repairs(war)
        roll_for_neutrals(war)
    take_effect(war)
    reinforce(war)
    muster_convoys(war)


def _end_of_turn(war: War) -> None:
    """SA6.11: call a side whose date has come. SA1: end the war after its last turn."""
    state, calendar = war.state, war.world.calendar
    for command in state.commands.values():
        if command.alarm is not None and command.alarm <= state.turn:
            command.alarm = None
            command.reasons.append("This is the date you asked for.")
        elif not command.reasons and state.turn - command.asked >= command.check_in * calendar.turns_a_day:
            command.reasons.append(f"Nothing has called for you in {counted(command.check_in, 'day')}.")
    if state.turn == calendar.turns - 1:
        state.phase = "over"
        close_score(war.world, state)
        war.table.report(EVERYONE, outcome(war.world, state.record).text, "SA10")


# Orders are given between the last step and the first. A table battle can stop the turn after any step.
# A stored game has the name of its next step, so renaming or removing one needs an upgrade.
STEPS = {
    "rendezvous": keep_company,
    "leave harbour": clear_harbours,
    "steam": steam,
    "next turn": _next_turn,
    "start of turn": _start_of_turn,
    "arrive": arrive,
    "release": release,
    "contacts": make_contacts,
    "tasks": work,
    "join": keep_company,
    "berth": berth,
    "repair": repair,
    "convoy clocks": start_clocks,
    "coal": watch_coal,
    "end of turn": _end_of_turn,
}
_REASONS = attrgetter("reasons")
_NEXT = dict(pairwise([*STEPS, "rendezvous"]))


def run_turn(war: War) -> None:
    """Finish the turn, unless a battle has to be fought on the table first."""
    state = war.state
    while not state.battles:
        step = state.step
        STEPS[step](war)
        state.step = _NEXT[step]
        if step == "end of turn":
            return


def run(war: War) -> None:
    """SA6.11: play turns until a side is called, a table battle waits or the war ends."""
    state = war.state
    while True:
        run_turn(war)
        if state.battles or state.phase == "over" or any(map(_REASONS, state.commands.values())):
            return
