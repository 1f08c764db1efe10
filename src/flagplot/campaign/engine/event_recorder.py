"""Recording the events of one act, and who hears of each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from flagplot.campaign.storage.records import Action, Event, Play, Position, Thrown
from flagplot.kernel import Audience, Die
from flagplot.kernel.table import Report, Roll

_ORIGINS = {"typed": ", typed in", "kept": ", as rolled before", "simulated": ", simulated"}


class EventRecorder:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.events: list[Event] = []
        self.heard: dict[str, list[int]] = {}
        self.dice: dict[Die, int] = {}
        self.rolls: list[tuple[int, str, int]] = []

    def tell(self, audience: Audience, event: Event, asleep: Collection[str] = ()) -> None:
        """Add an event. Those of its audience who are asleep hear it when they wake."""
        for seat in self.play.readers:
            if seat.hears(audience):
                if seat.id in asleep:
                    self.play.held.setdefault(seat.id, []).append(event)
                else:
                    self.heard.setdefault(seat.id, []).append(len(self.events))
        self.events.append(event)

    def tell_each(self, event: Event, own_lines: Mapping[str, Sequence[str]]) -> None:
        """Tell everyone an event, with lines above its own that only one seat hears, not even the umpire."""
        common = len(self.events)
        self.events.append(event)
        for seat in self.play.readers:
            lines = own_lines.get(seat.id)
            self.heard.setdefault(seat.id, []).append(len(self.events) if lines else common)
            if lines:
                self.events.append(replace(event, lines=(*lines, *event.lines)))

    def wake(self, seat: str) -> None:
        for event in self.play.held.pop(seat, []):
            self.heard.setdefault(seat, []).append(len(self.events))
            self.events.append(event)

    def note(self, item: Report | Roll, asleep: Collection[str]) -> None:
        """Add the reports and rolls that a rule made."""
        if isinstance(item, Report):
            told = item.date, item.text, item.rule, item.lines, item.places, item.chore
            sides = {seat.side for seat in self.play.readers if seat.side and seat.hears(item.audience)}
            side = sides.pop() if len(sides) == 1 else ""
            event = Event(
                "report", *told, alert=item.alert, about=item.about, side=side, priority=item.priority
            )
            self.tell(item.audience, event, asleep)
            return
        call = item.call
        self.rolls.append((len(self.events), call.key, self.dice.setdefault(call.die, len(self.dice))))
        thrown = Thrown(
            call.purpose,
            call.actor,
            call.name,
            call.die.name,
            item.face,
            item.origin,
            item.outcome,
            item.target,
            item.chance,
            call.side,
            item.luck,
        )
        self.tell(call.audience, Event("roll", call.date, roll_sentence(thrown), roll=thrown), asleep)


def roll_title(purpose: str, actor: str, name: str) -> str:
    """What a roll is for.

    >>> roll_title("Battle", "Blue Fleet", "Fire at 7"), roll_title("Cargo", "", "Cargo")
    ('Battle, Blue Fleet, Fire at 7', 'Cargo')
    """
    return ", ".join(dict.fromkeys(part for part in (purpose, actor, name) if part))


def roll_sentence(roll: Thrown) -> str:
    return (
        f"{roll_title(roll.purpose, roll.actor, roll.name)}: {roll.face} on the {roll.die}"
        f"{_ORIGINS.get(roll.origin, '')}. Result: {roll.outcome} (on {roll.target}; chance {roll.chance})."
    )


@dataclass(frozen=True)
class Change:
    """An act worked out in full, ready for the journal."""

    action: Action
    position: Position
    recorder: EventRecorder
