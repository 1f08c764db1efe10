"""The resolving context: what a system hands to each of its rules."""

from typing import Any, Generic, TypeVar

from flagplot.kernel import Audience, Table

S = TypeVar("S")


class Context(Generic[S]):
    """A state being changed, and the table it is played on. Subclass it to add a game's own look-ups."""

    def __init__(self, state: S, table: Table) -> None:
        self.state, self.table = state, table

    def tell(self, to: str | Audience, text: str, rule: str = "", *at: str, **details: Any) -> None:
        """Report to a side, a seat or an audience what happened `at` some places.

        `details`, such as `chore`, go to `Table.report`.
        """
        if self.table.recording:
            places = [self.chart_place(each) for each in at]
            self.table.report((to,) if isinstance(to, str) else to, text, rule, places=places, **details)

    def chart_place(self, at: str) -> str:
        """The chart's name for a place, for a game whose state calls it something else."""
        return at
