"""The guard round a rule system: a bug in it is logged for the host, and raised as a plain RuleFault.

A campaign hands out its system and its sheets already guarded, so no caller has to remember to.
"""

import inspect
import logging
from collections.abc import Callable, Iterator
from functools import wraps
from random import Random
from typing import Any, ParamSpec, TypeVar, cast

import msgspec

from flagplot.campaign.errors import RuleFault
from flagplot.kernel import Bot, Draft, FlagplotError, Request, Sheet
from flagplot.kernel.registry import AnySystem

P = ParamSpec("P")
T = TypeVar("T")


def guarded(call: Callable[P, T]) -> Callable[P, T]:
    @wraps(call)
    def guard(*args: P.args, **options: P.kwargs) -> T:
        try:
            result = call(*args, **options)
            # A generator's faults would otherwise come out later, past the guard.
            return cast(T, list(result)) if isinstance(result, Iterator) else result
        except FlagplotError:
            raise
        except Exception as error:
            logging.getLogger("flagplot").error("A rule failed: %r", error, exc_info=error)
            raise RuleFault(
                "The referee hit a fault in its own rules, and nothing was changed. Try a different order, "
                "or ask the umpire for an override or a rewind. Please report the fault."
            ) from error

    return guard


def guard_methods(kind: type[T]) -> type[T]:
    """Guard every public method of a class, inherited ones included."""
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if not name.startswith("_"):
            setattr(kind, name, guarded(method))
    return kind


class _GuardedSystem:
    def __init__(self, system: AnySystem) -> None:
        self._system = system

    def __getattribute__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "_system"), name)
        # These two are stopped by exceptions meant for the sheet and the referee, which guard them.
        return guarded(found) if inspect.ismethod(found) and name not in ("form", "resolve") else found


def guard_system(system: AnySystem) -> AnySystem:
    """A proxy for the system, with its methods guarded."""
    return cast(AnySystem, _GuardedSystem(system))


@guarded
def load_system(kind: type[AnySystem], scenario: object) -> AnySystem:
    """A guarded system, from a stored scenario."""
    return guard_system(kind(msgspec.convert(scenario, kind.Scenario)))


@guarded
def decoded(stored: bytes, kind: type) -> Any:
    """A stored state or view, in the system's own type."""
    return msgspec.json.decode(stored, type=kind)


@guard_methods
class GuardedSheet(Sheet[Any]):
    @classmethod
    def blank(cls, system: AnySystem, view: bytes, request: Request) -> "GuardedSheet":
        """A sheet that knows a seat's stored view, and nothing else of the campaign."""
        return cls(system.form, decoded(view, system.View), request, system.public_scenario)

    def shown(self) -> list[Any]:
        """The previews of every line."""
        return [item for line in self.lines for item in line.shown]

    def rows_in(self, text: str) -> Draft | None:
        """The rows that a text gives for the form's grid, though the order may be unfinished."""
        from flagplot.kernel.forms.text_orders import TextReader

        return TextReader(self, text).read_rows()

    def filled_by(self, bot: Bot, seed: str) -> list[Draft]:
        """Let a bot write the orders."""
        bot.play(self, Random(seed))
        return [line.draft for line in self.lines]
