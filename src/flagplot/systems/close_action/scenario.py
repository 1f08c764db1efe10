"""What a club can change: its players, its chart, the rulings and the house values."""

from typing import Annotated, Literal

from msgspec import Meta, field, structs

from flagplot import kernel as k

MOST_PLAYERS = 100
LONGEST_NAME = 40

Grade = Literal["A2", "A3", "B2", "B3", "B4", "C3", "C4", "C5", "D3", "D4", "D5", "E4", "E5"]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Row(k.Section, frozen=True):
    """CA5: a row of the ship chart."""

    nation: Name
    class_: Name = field(name="class")
    grade: Grade
    price: Annotated[int, Meta(ge=1, le=100_000)]
    hull: Annotated[int, Meta(ge=1, le=999)]
    rigging: Annotated[int, Meta(ge=1, le=999)]
    crew: Annotated[int, Meta(ge=1, le=999)]

    def __post_init__(self) -> None:
        # "FRENCH" and "french" are the French, but "US" is an abbreviation.
        if len(self.nation) > 3 and (self.nation.isupper() or self.nation.islower()):
            structs.force_setattr(self, "nation", self.nation.title())

    @property
    def label(self) -> str:
        return f"{self.nation} {self.grade} {self.class_}"


class Rulings(k.Section, frozen=True):
    admiral_bonus: Annotated[
        Literal["base", "share"],
        k.ruling(
            "CA4",
            "What is the bonus of the smaller fleet's admiral?",
            {
                "base": "Half the ordinary allowance, so that both fleets have the same points",
                "share": "Half of a share in that fleet, which gives it a few points more",
            },
        ),
    ] = "base"
    raises: Annotated[
        Literal["once", "many"],
        k.ruling(
            "CA11",
            "How far may morale raise one ship after a battle?",
            {"once": "By one grade", "many": "By as many grades as the fleet can pay for"},
        ),
    ] = "once"
    crew_roll: Annotated[
        Literal["example", "text"],
        k.ruling(
            "CA13",
            "Which rolls cost a ship a grade when she takes on new crew?",
            {
                "example": "Those at or below the percentage replaced, as in the designer's example",
                "text": "Those at or above it, as the designer's rule is worded",
            },
        ),
    ] = "example"
    new_ships: Annotated[
        Literal["keeps", "lapses"],
        k.ruling(
            "CA16.3",
            "What becomes of the right to a new ship, if a captain does not use it at once?",
            {"keeps": "It keeps until it is used", "lapses": "It is lost"},
        ),
    ] = "lapses"
    reports: Annotated[
        Literal["either", "umpire", "admirals"],
        k.ruling(
            "CA9.2",
            "Who reports a battle?",
            {
                "either": "The umpire or, if there is none, the admirals",
                "umpire": "The umpire. If there is none, the quick resolver fights every battle",
                "admirals": "One admiral, and the other confirms it",
            },
        ),
    ] = "umpire"


class House(k.Section, frozen=True):
    allowance: Annotated[int, k.house("CA2", "Points that each player has for ships", ge=1, le=100_000)]
    apart: Annotated[int, k.house("CA8", "The least range between the fleets at set-up", ge=1, le=20)]
    grade_step: Annotated[
        int, k.house("CA11", "Points a grade is worth where the chart has no such row", ge=0, le=1000)
    ]
    repair_price: Annotated[int, k.house("CA14", "Points for a hull box beyond the free ones", ge=0, le=1000)]
    quick_gauge: Annotated[
        int,
        k.house("CA9.3", "Quick battle: % added to the strength of the fleet with the gauge", ge=0, le=100),
    ]
    quick_fortune: Annotated[
        int, k.house("CA9.3", "Quick battle: % of strength for each pip of 2d6 over or under 7", ge=0, le=15)
    ]
    quick_wear: Annotated[
        int, k.house("CA9.3", "Quick battle: % of strength gone when every box is lost", ge=0, le=95)
    ]
    quick_risk: Annotated[
        int, k.house("CA9.3", "Quick battle: % chance of losing a sound ship in an even fight", ge=0, le=100)
    ]
    quick_sunk: Annotated[
        int, k.house("CA9.3", "Quick battle: % of lost ships that sink, the rest being taken", ge=0, le=100)
    ]
    quick_hull: Annotated[
        int, k.house("CA9.3", "Quick battle: % of hull a survivor loses in an even fight", ge=0, le=100)
    ]
    quick_rigging: Annotated[
        int, k.house("CA9.3", "Quick battle: % of rigging a survivor loses in an even fight", ge=0, le=100)
    ]
    quick_crew: Annotated[
        int, k.house("CA9.3", "Quick battle: % of crew a survivor loses in an even fight", ge=0, le=100)
    ]
    quick_field: Annotated[
        int, k.house("CA9.3", "Quick battle: % lead in strength left that holds the field", ge=0, le=1000)
    ]
    quick_lag: Annotated[
        int,
        k.house("CA9.4", "Quick battle: % of a ship lost to it for each hex out of the action", ge=0, le=75),
    ] = 0
    quick_placing: Annotated[
        int, k.house("CA9.4", "Quick battle: % of strength lost end on, masked or head to wind", ge=0, le=75)
    ] = 0

    @property
    def set_up_counts(self) -> bool:
        """CA9.4: whether the quick resolver takes account of the set-up."""
        return bool(self.quick_lag or self.quick_placing)


class CloseActionScenario(k.Scenario, frozen=True):
    """`british` and `franco_spanish` are the first and second fleets' players, whatever their nations."""

    british: Annotated[
        list[Name],
        k.muster("CA1", "The British players, admiral first", min_length=1, max_length=MOST_PLAYERS),
        Meta(
            extra={"also": "first-players", "called": ("Britain", "English", "England", "Royal Navy", "RN")}
        ),
    ]
    franco_spanish: Annotated[
        list[Name],
        k.muster("CA1", "The Franco-Spanish players, admiral first", min_length=1, max_length=MOST_PLAYERS),
        Meta(
            extra={"also": "second-players", "called": ("French", "France", "Spanish", "Spain", "Combined")}
        ),
    ]
    chart: Annotated[
        list[Row],
        k.muster("CA5", "Your club's ship chart, for any war. The fleets take its nations", min_length=1),
    ]
    house: House
    rulings: Rulings = Rulings()
    battles: Annotated[int, k.muster("CA6", "The most battles that will be fought", ge=1, le=99)] = 5
    fleets: Annotated[
        list[Name], k.muster("CA1.2", "Other names for the two fleets, if you want them", max_length=2)
    ] = []  # noqa: RUF012
    first_fleet_nations: Annotated[
        list[Name], k.muster("CA1.2", "The first fleet's nations, if the chart has more than two")
    ] = []  # noqa: RUF012

    @property
    def larger_fleet(self) -> int:
        """How many players the larger fleet began with."""
        return max(len(self.british), len(self.franco_spanish))

    @property
    def wins_needed(self) -> int:
        """CA6: three of five."""
        return self.battles // 2 + 1
