"""CA9.2: with no umpire, one admiral reports the battle and the other confirms it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from flagplot import display
from flagplot import kernel as k
from flagplot.systems.close_action.battle import (
    FATES,
    SOURCES,
    TO_THE_TABLE,
    Log,
    Report,
    ask_boxes,
    ask_holder,
    logs_prompt,
)
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.quick import prospects
from flagplot.systems.close_action.state import Damage, Fate, Proposal, Sighting, State, enemy_of
from flagplot.systems.close_action.view import View

_ANSWERS = {
    "confirm": k.Option("Confirm the report", aliases=("confirmed", "agreed")),
    "dispute": k.Option("Dispute it, and report it myself", aliases=("disputed",)),
}
_LONGEST_OBJECTION = 200


class Answer(NamedTuple):
    """An objection, or else the boxes that the confirming fleet's ships lost."""

    objection: str
    lost: dict[str, Damage]


# A report that is `about` this is folded away for the players, so that the battle leads their news.
_ROUTINE = (k.UMPIRE,)


def request(state: State) -> k.Request:
    """The request for a report or its confirmation. After a dispute, the admiral who objected reports."""
    proposal = state.proposal
    if proposal and not proposal.objection:
        title = f"Confirm the report of battle {state.battle}"
        facts = " ".join(summary(proposal, state.sighted, state.sides))
        advice = f"{facts} If that is right, give your own ships' damage, which the enemy is not shown."
        if proposal.quick:
            title = f"Let the quick resolver fight battle {state.battle}"
            advice = (
                "Confirm, and the dice decide it now. To fight it on a table instead, dispute and report."
            )
        seat = state.admiral(enemy_of(proposal.side, state.sides)).id
        return k.Request(seat, "confirm", title, "CA9.2", default={"answer": "confirm"}, advice=advice)
    side = enemy_of(proposal.side, state.sides) if proposal else next(iter(state.sides))
    return k.Request(
        state.admiral(side).id,
        "report",
        f"{'Report' if proposal else 'Fight'} battle {state.battle}",
        "CA9.2",
        default={"report": "quick"},
        advice="After a game on the table, give every ship's fate and the boxes that yours lost. The other "
        "admiral confirms it, and can fill in the rest. The menu's Print has the set-up and the ship sheets.",
    )


def report_form(club: Club, view: View, ask: k.Ask) -> Proposal:
    """An admiral's report. A disputed report's figures are its defaults."""
    # With no umpire there may well be no table, so neither way is assumed.
    usual = "table" if view.proposal else None
    if ask.pick("report", "The battle", SOURCES, default=usual, rule="CA9.2") == "quick":
        ask.show(lambda: prospects(club, view))
        return Proposal(view.side, quick=True)
    ask.reckless()
    own = {ship.id: ship for ship in view.fleet.ships}
    seen = {ship.id: ship for side in view.sides for ship in view.sighted[side]}
    before = view.proposal or Proposal(view.side)

    def log(key: str, row: k.Ask) -> Log:
        fate = row.pick("fate", "Fate", FATES, default=before.fates.get(key, "afloat"), rule="CA9.1")
        most = own[key].left if key in own else club.chart.most_boxes(seen[key].nation, seen[key].class_)
        lost = ask_boxes(row, "lost", most, before.lost.get(key, Damage()).at_most(most), "CA9.1")
        return Log(cast(Fate, fate), lost)

    labels = {key: own[key].label if key in own else ship.label for key, ship in seen.items()}
    logs = ask.rows("ships", logs_prompt(view), labels, log, rule="CA9.1")
    fates = {key: each.fate for key, each in logs.items()}
    afloat = [side for side in view.sides if any(fates[s.id] == "afloat" for s in view.sighted[side])]
    lost = {key: each.lost for key, each in logs.items() if each.lost}
    proposal = Proposal(view.side, False, fates, lost, ask_holder(ask, view.sides, afloat))
    ask.show(lambda: summary(proposal, view.sighted, view.sides))
    return proposal


def answer_form(view: View, ask: k.Ask) -> Answer:
    proposal = view.proposal
    assert proposal
    ask.show(lambda: summary(proposal, view.sighted, view.sides))
    if ask.pick("answer", "Is the report right?", _ANSWERS, default="confirm", rule="CA9.2") == "dispute":
        ask.reckless()
        return Answer(ask.text("because", "What is wrong with it?", _LONGEST_OBJECTION), {})
    ships = {ship.id: ship for ship in view.fleet.ships if proposal.fates.get(ship.id) == "afloat"}
    if not ships:
        return Answer("", {})

    def boxes(key: str, row: k.Ask) -> Damage:
        left = ships[key].left
        return ask_boxes(row, "lost", left, proposal.lost.get(key, Damage()).at_most(left), "CA9.2")

    labels = {key: ship.label for key, ship in ships.items()}
    return Answer("", ask.rows("ships", "Your ships' logs", labels, boxes, rule="CA9.2"))


def summary(
    proposal: Proposal, sighted: Mapping[str, list[Sighting]], sides: Mapping[str, str]
) -> Iterator[str]:
    """What anyone at the table could see of a reported battle."""
    if proposal.quick:
        yield "The battle is left to the quick resolver."
        return
    ships = [ship for side in sides for ship in sighted[side]]
    for fate in ("sunk", "captured"):
        names = [ship.name for ship in ships if proposal.fates[ship.id] == fate]
        yield f"{fate.title()}: {k.listed(names) or 'no ship'}."
    yield f"The {sides[proposal.held]} fleet held the field." if proposal.held else "Nobody held the field."


def notices(club: Club, view: View) -> Iterator[display.Notice]:
    if view.phase == "battle" and view.side and not view.proposal:
        first = next(iter(view.sides))
        admiral = next(each for each in view.players if each.side == first and each.role == "Admiral")
        reporter = admiral.name if club.rulings.reports == "admirals" else "The umpire"
        if reporter != view.names[view.seat]:
            yield display.Notice(
                f"Battle {view.battle} is set up. {TO_THE_TABLE} {reporter} reports it.", "CA9", "The set-up"
            )
    if view.proposal and view.proposal.objection:
        yield display.Notice(f"The report was disputed: “{view.proposal.objection}”", "CA9.2")


def resolve(night: Night, order: Proposal | Answer) -> Proposal | None:
    """CA9.2: a report stands once the other admiral confirms it. Return it then."""
    state, proposal = night.state, night.state.proposal
    if isinstance(order, Proposal):
        state.proposal = order
        verb = "asks for the quick resolver to fight" if order.quick else "reports"
        text = f"{state.admiral(order.side).name} {verb} battle {state.battle}, for the enemy to confirm."
        lines = list(summary(order, state.sighted, state.sides))
        night.tell(k.EVERYONE, text, "CA9.2", lines=lines, about=_ROUTINE if order.quick else ())
        return None
    assert proposal
    admiral = state.admiral(enemy_of(proposal.side, state.sides))
    if order.objection:
        proposal.objection = order.objection
        text = f"{admiral.name} disputes the report: “{order.objection}”"
        night.tell(k.EVERYONE, text, "CA9.2", alert=(state.admiral(proposal.side).id,))
        return None
    night.tell(k.EVERYONE, f"{admiral.name} confirms the report.", "CA9.2", about=_ROUTINE)
    proposal.lost |= order.lost
    state.proposal = None
    return proposal


def report_of(proposal: Proposal, state: State) -> Report:
    """An agreed report. Nobody can lose more boxes than she has, though the enemy did not know how many."""
    ships = [ship for fleet in state.fleets.values() for ship in fleet.ships]
    logs = {
        ship.id: Log(proposal.fates[ship.id], proposal.lost.get(ship.id, Damage()).at_most(ship.left))
        for ship in ships
    }
    return Report(logs, proposal.held)
