"""Turns and dates (SA1). Turn 0 is the first of the opening day."""

import datetime
from functools import cache

from flagplot.kernel import counted, day_and_month
from flagplot.systems.war_1898.scenario import Dates


class Calendar:
    def __init__(self, dates: Dates, turns_a_day: int) -> None:
        self.start, self.turns_a_day = dates.start, turns_a_day
        self.turns = self.first_turn(dates.end) + turns_a_day
        self.roll_turns = sorted(map(self.first_turn, dates.roll_days))
        self.release_from = self.first_turn(dates.release_from)
        self.reinforcements_from = self.first_turn(dates.reinforcements_from)
        self._day_in_words = cache(self._spell_day)
        self.spellings, self.moment = cache(self._spellings), cache(self._moment)
        self._day_names = cache(lambda turn: self.day(turn).lower().replace(" ", "-"))

    def first_turn(self, day: datetime.date) -> int:
        return (day - self.start).days * self.turns_a_day

    def dawn(self, turn: int) -> bool:
        return turn % self.turns_a_day == 0

    def hour(self, turn: int) -> int:
        """SA7.3: the hour at which a turn begins. A day's first begins at six."""
        return (6 + 24 * (turn % self.turns_a_day) // self.turns_a_day) % 24

    def days_in(self, turns: int) -> int:
        return -(-turns // self.turns_a_day)

    def span(self, turns: int) -> str:
        """In whole days, or in turns if it is under two days."""
        days = turns // self.turns_a_day
        return counted(days, "day") if days > 1 else counted(turns, "turn")

    def date(self, turn: int) -> datetime.date:
        return self.start + datetime.timedelta(days=turn // self.turns_a_day)

    def _spellings(self, turn: int) -> tuple[str, ...]:
        """The other ways in which people write a turn's day."""
        day = self.date(turn)
        number, month = day_and_month(day).split()
        suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        return (
            day.isoformat(),
            f"{day.day}/{day.month}/{day.year}",
            f"{day.month}/{day.day}/{day.year}",
            *(
                words + year
                for name in dict.fromkeys((month, month[:3]))
                for nth in (number, number + suffix)
                for words in (f"{nth} {name}", f"{name} {nth}", f"{nth} of {name}")
                for year in (f" {day.year}", f", {day.year}", *([""] if day.year == self.start.year else []))
            ),
        )

    def day(self, turn: int) -> str:
        return self._day_in_words(turn // self.turns_a_day)

    def _spell_day(self, number: int) -> str:
        day = self.date(number * self.turns_a_day)
        year = "" if day.year == self.start.year else f" {day.year}"
        return day_and_month(day) + year

    def _moment(self, turn: int) -> str:
        return f"{self.day(turn)}, turn {turn % self.turns_a_day + 1}"

    def window(self, earliest: int, latest: int) -> str:
        if earliest == latest:
            return self.moment(earliest)
        first, last = self.day(earliest), self.day(latest)
        if first == last:
            return first
        day, _, month = first.partition(" ")
        return f"{day}–{last}" if last.partition(" ")[2] == month else f"{first} to {last}"

    def days(self, first: int, last: int) -> dict[str, int]:
        """Each day that dawns between two turns, by a word such as "13-may", with its first turn."""
        dawns = range(first + -first % self.turns_a_day, last + 1, self.turns_a_day)
        return dict(zip(map(self._day_names, dawns), dawns, strict=True))

    def next_roll(self, turn: int) -> int | None:
        return next((each for each in self.roll_turns if each > turn), None)
