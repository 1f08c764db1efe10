"""The kinds of land unit: the designer's table, or a scenario's own (PL10)."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from flagplot.kernel import Section

Role = Literal["infantry", "cavalry", "artillery", "hq", "fortress"]
# PL2: the roles that make an attack, and those that only support one.
ASSAULT = ("infantry", "cavalry")
SUPPORT = ("artillery", "fortress")
Strength = Annotated[int, Meta(ge=0, le=50)]
Stamina = Annotated[int, Meta(ge=0, le=5)]


class UnitKind(Section, frozen=True):
    """A row of the unit table. Its `role` says which rules it follows. A Fortress's stamina is what it adds.

    `range` is for Artillery and Fortresses. Without a `move` or a `cost` it has the house's.
    """

    kind: Annotated[str, Meta(min_length=1, max_length=30)]
    role: Role
    strength: Strength
    stamina: Stamina
    half_strength: Strength = 0
    half_stamina: Stamina = 0
    elite: bool = False
    range: Annotated[int, Meta(ge=1, le=6)] = 2
    move: Annotated[int, Meta(ge=0, le=2)] | None = None
    cost: Annotated[int, Meta(ge=1, le=1000)] | None = None


DESIGNERS_UNITS = (
    UnitKind("guards", "infantry", 5, 1, 2, 2, elite=True),
    UnitKind("artillery", "artillery", 6, 0, 1, 1, elite=True),
    UnitKind("regular", "infantry", 4, 1, 1, 1),
    UnitKind("reserve", "infantry", 3, 1, 1, 1),
    UnitKind("cavalry", "cavalry", 2, 1, 1, 1, elite=True),
    UnitKind("hq", "hq", 0, 0),
    UnitKind("fortress", "fortress", 6, 1, 3, 1),
)


class Troops(NamedTuple):
    """One face of a counter, which is a unit as a battle sees it."""

    role: str
    strength: int
    stamina: int
    half: bool
    elite: bool

    @property
    def steps(self) -> int:
        """PL5: a full unit has two steps, and a flipped one or an HQ has one."""
        return 1 if self.half or self.role == "hq" else 2

    @property
    def figures(self) -> str:
        """Strength and stamina, as a counter shows them."""
        if self.role == "hq":
            return ""
        return f"{self.strength}{'+' if self.role == 'fortress' else '-'}{self.stamina}"

    @property
    def is_full_artillery(self) -> bool:
        return self.role == "artillery" and not self.half


def faces_of(row: UnitKind) -> tuple[Troops, Troops]:
    """The full face and the half."""
    return (
        Troops(row.role, row.strength, row.stamina, False, row.elite),
        Troops(row.role, row.half_strength, row.half_stamina, True, row.elite),
    )
