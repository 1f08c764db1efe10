"""Why an act in a campaign was not taken, beyond the rules' own refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from flagplot.kernel import FlagplotError, Refusal


class Stale(Refusal):
    """An order written for a request that has since been resolved or rewound."""


class Conflict(Refusal):
    """A teammate changed the same thing meanwhile."""


class Forbidden(FlagplotError):
    """Something that this seat or link may not see or do."""


class RuleFault(FlagplotError):
    """A bug in a rule. Its details could give away secrets, so only the host sees them."""


@contextmanager
def at_field(name: str) -> Iterator[None]:
    """Mark an error with the name of the input that it is about, so that a page can show it there."""
    try:
        yield
    except FlagplotError as error:
        vars(error)["field"] = name
        raise
