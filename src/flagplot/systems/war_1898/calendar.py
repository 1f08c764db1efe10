"""Turns and dates (SA1). Turn 0 is the first of the opening day."""

from datetime import date, timedelta

from flagplot.kernel import day_and_month
from flagplot.systems.war_1898.scenario import Dates


class Calendar:
    def __init__(self, dates: Dates, turns_a_day: int) -> None:
        self.start, self.turns_a_day = dates.start, turns_a_day
        self.turns = self.first_turn(dates.end) + turns_a_day
        self.roll_turns = sorted(map(self.first_turn, dates.roll_days))
        self.release_from = self.first_turn(dates.release_from)
        self.reinforcements_from = self.first_turn(dates.reinforcements_from)

    def first_turn(self, day: date) -> int:
        return (day - self.start).days * self.turns_a_day

    def dawn(self, turn: int) -> bool:
        return turn % self.turns_a_day == 0

    def day(self, turn: int) -> str:
        day = self.start + timedelta(days=turn // self.turns_a_day)
        year = "" if day.year == self.start.year else f" {day.year}"
        return day_and_month(day) + year

    def moment(self, turn: int) -> str:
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
        return {self.day(turn).lower().replace(" ", "-"): turn for turn in dawns}

    def next_roll(self, turn: int) -> int | None:
        return next((each for each in self.roll_turns if each > turn), None)
