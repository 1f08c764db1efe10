"""What rule systems share: a resolving context, overrides, dated contacts and checks of a scenario."""

from flagplot.toolkit.checks import column, repeats, too_many, unknown
from flagplot.toolkit.contacts import last_seen, recent, record_contact
from flagplot.toolkit.context import Context
from flagplot.toolkit.overrides import Overrides

__all__ = [
    "Context",
    "Overrides",
    "column",
    "last_seen",
    "recent",
    "record_contact",
    "repeats",
    "too_many",
    "unknown",
]
