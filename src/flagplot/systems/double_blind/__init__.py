"""Double-blind: hidden movement on any map, with battles fought by the club's own rules."""

from flagplot.systems.double_blind.system import DoubleBlind

__all__ = ["DoubleBlind"]
