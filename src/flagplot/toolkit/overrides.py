"""Declaring what the umpire may do outside the rules."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from flagplot.kernel import Ask, Override, Table
from flagplot.kernel.chance import FastChance

C = TypeVar("C")
S = TypeVar("S")


class Overrides(Generic[C]):
    """A system's overrides, in the order declared. Each takes a context and an `Ask`, and returns a sentence.

    That sentence goes to the audience that the umpire chooses. Whatever it tells through the context goes
    to the audience that it names, as in play.
    """

    def __init__(self) -> None:
        self._declared: dict[str, tuple[str, Callable[[C, Ask], str]]] = {}

    def add(self, name: str, title: str) -> Callable[[Callable[[C, Ask], str]], Callable[[C, Ask], str]]:
        """A decorator that declares an override."""

        def declare(act: Callable[[C, Ask], str]) -> Callable[[C, Ask], str]:
            self._declared[name] = title, act
            return act

        return declare

    def bind(self, context: Callable[[S, Table], C]) -> list[Override[S]]:
        """The list for `System.overrides`. `context(state, table)` may refuse them all with a Refusal."""

        def run(act: Callable[[C, Ask], str], state: S, ask: Ask, table: Table | None = None) -> str:
            return act(context(state, table or Table(FastChance(""))), ask)

        return [
            Override(name, title, partial(run, act), takes_table=True)
            for name, (title, act) in self._declared.items()
        ]
