"""Upgrades of stored games."""

from typing import Any

# Version 1 stored the next step as an index into this list.
_STEPS_OF_VERSION_1 = (
    "rendezvous, leave harbour, steam, next turn, start of turn, arrive, release, contacts, tasks, join, "
    "berth, repair, convoy clocks, coal, end of turn"
)


def name_the_step(state: dict[str, Any]) -> None:
    state["step"] = _STEPS_OF_VERSION_1.split(", ")[state["step"]]
