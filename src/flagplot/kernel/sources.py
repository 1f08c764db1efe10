"""The sources of recorded rolls: committed dice, dice typed in, and the simulation's generator."""

import hashlib
import hmac
from collections.abc import Callable, Mapping
from itertools import count

from flagplot.kernel.chance import Face, FastChance
from flagplot.kernel.table import Call, Faces


def commitment(secret: str) -> str:
    """The hash of the dice's secret, which is shown until the secret is revealed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def ticket(secret: str, key: str, total: int) -> int:
    """A number below `total`, fixed by the secret and the key.

    A digest in the last, incomplete run of `total` numbers is thrown away, so there is no bias.
    """
    fair = 2**256 - 2**256 % total
    digests = (hmac.digest(secret.encode(), f"{key}|{attempt}".encode(), "sha256") for attempt in count())
    return next(number % total for number in map(int.from_bytes, digests) if number < fair)


class CommittedDice:
    """The referee's dice: each face is a keyed hash of the secret and the roll's key."""

    def __init__(self, secret: str) -> None:
        self.secret = secret

    def face(self, call: Call) -> tuple[Face, str]:
        return call.die.face_at(ticket(self.secret, call.key, sum(call.die.shares))), "referee"


class SimulatedDice:
    """Dice that repeat a simulated game's rolls, for saving it as a campaign."""

    def __init__(self, chance: FastChance) -> None:
        self.chance = chance

    def face(self, call: Call) -> tuple[Face, str]:
        return call.die.face_at(self.chance.ticket(sum(call.die.shares))), "simulated"


class RollNeeded(Exception):
    """Resolution cannot go on until `seat` has typed a roll. It then starts again from the top."""

    def __init__(self, call: Call, seat: str) -> None:
        super().__init__(call.key)
        self.call, self.seat = call, seat


def roll_key(key: str, die: str) -> str:
    """The key under which a typed roll is stored. It names the die, since a face means nothing on another."""
    return f"{key}|{die}"


class TypedDice:
    """Real dice. `thrower` names the seat to ask for a roll, or None to leave it to `otherwise`."""

    def __init__(
        self, typed: Mapping[str, Face], thrower: Callable[[Call], str | None], otherwise: Faces
    ) -> None:
        self.typed, self.thrower, self.otherwise = typed, thrower, otherwise

    def face(self, call: Call) -> tuple[Face, str]:
        face = self.typed.get(roll_key(call.key, call.die.name))
        if face is not None and face in call.die.possible:
            return face, "typed"
        if seat := self.thrower(call):
            raise RollNeeded(call, seat)
        return self.otherwise.face(call)
