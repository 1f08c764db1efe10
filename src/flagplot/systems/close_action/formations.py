"""The set-up order: a formation, or ship by ship."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from flagplot import kernel as k
from flagplot.geography import flood, hex_distance
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.diagram import Spot, hexes_in, middle_of, name_of, shape_of, spot_of
from flagplot.systems.close_action.pages.chart import ship_counter
from flagplot.systems.close_action.positions import average_fire
from flagplot.systems.close_action.state import Ship, Station
from flagplot.systems.close_action.view import View

FORMATIONS = {"line": "Line ahead", "abreast": "Line abreast", "placed": "Ship by ship"}
CLOSE_HAULED = "close-hauled"
ATTITUDES = {
    CLOSE_HAULED: "Close hauled",
    "reaching": "Broad reach",
    "running": "Running",
    "head-to-wind": "Head to wind",
}
TACKS = {"port": "Port tack", "starboard": "Starboard tack"}
# Hex sides off the wind.
_OFF_THE_WIND = {"head-to-wind": 0, CLOSE_HAULED: 1, "reaching": 2, "running": 3}
CLOSEST, WIDEST = 2, 3
_WIDEST_WITH_GAUGE = 9


def form(club: Club, view: View, ask: k.Ask) -> dict[str, Station]:
    """CA8: a fleet's stations, as a formation or ship by ship."""
    setting = SetUp(club, view)
    formation = ask.pick("formation", "Formation", FORMATIONS, default="line", rule="CA8")
    if formation == "placed":
        return setting.ship_by_ship(ask)
    return setting.in_formation(ask, formation == "abreast")


class SetUp:
    """One fleet's choices. Without the gauge it is `bound` by CA8's attitude and spacing."""

    def __init__(self, club: Club, view: View) -> None:
        self.diagram, self.apart = club.diagram, club.house.apart
        self.side, self.ships = view.side, {ship.id: ship for ship in view.fleet.ships}
        self.house, self.first_line = club.house, view.first_line
        self.bound = view.gauge != view.side
        self.water = self.diagram.water(view.side, view.gauge)
        self.enemy = [station.at for station in view.first_line]
        self.too_near = {
            near: at for at in self.enemy for near in self.diagram.grid.within(at, self.apart - 1)
        }

    def in_formation(self, ask: k.Ask, abreast: bool) -> dict[str, Station]:
        """CA8.1: two or three hexes between ships without the gauge. CA8.2: any spacing with it."""
        heading, ships = self.ask_heading(ask), self.ships
        least, most = (CLOSEST, WIDEST) if self.bound else (0, _WIDEST_WITH_GAUGE)
        spacing = ask.number("spacing", "Clear hexes between ships", least, most, default=CLOSEST, rule="CA8")
        word, fewest = "ranks" if abreast else "columns", self.fewest_lines(abreast, spacing, heading)
        lines = ask.number(word, word.title(), 1, len(ships), default=fewest, rule="CA8")
        shape = shape_of(len(ships), lines, abreast, spacing, heading)
        leads = self.water.leads(shape)
        if not leads.roomy:
            raise k.Refusal(f"That will not fit in {self.water}. Close up, or change the {word}.", "CA8")

        def misfit(typed: str) -> k.Refusal | None:
            if typed.upper() not in self.diagram.grid:
                return k.Malformed(f"The diagram has no hex “{typed[:20]}”.", "CA8")
            return k.Refusal(f"Led from {typed.upper()}, the fleet would not be within {self.water}.", "CA8")

        lead = ask.pick(
            "at",
            "The leading ship's hex",
            hexes_in(leads),
            describe=lambda name: k.Option(name, place=name),
            bar=lambda name: self.crowding(laid(shape, name)),
            unlisted=misfit,
            default=self.usual_lead(shape),
            rule="CA8",
        )
        labels = {key: ship.label for key, ship in ships.items()}
        van = ask.several("van", "Ships to lead, in order; the rest follow", labels, rule="CA8")
        order = dict.fromkeys([*van, *ships])
        stations = {key: Station(at, heading) for key, at in zip(order, laid(shape, lead), strict=True)}
        ask.show(lambda: [ship_counter(self.side, ships[key].sighting, at) for key, at in stations.items()])
        ask.show(lambda: self.prospects(stations))
        return stations

    def ship_by_ship(self, ask: k.Ask) -> dict[str, Station]:
        shape = shape_of(len(self.ships), self.fewest_lines(False, CLOSEST, 1), False, CLOSEST, 1)
        usual = dict(zip(self.ships, laid(shape, self.usual_lead(shape)), strict=True))

        def place(key: str, row: k.Ask) -> Station:
            heading = self.ask_heading(row)
            at = row.text("at", "Hex", 8, default=usual[key], rule="CA8").upper()
            if at not in self.diagram.grid or not self.water.holds(spot_of(at)):
                raise k.Refusal(f"“{at}” is not a hex in {self.water}.", "CA8")
            station = Station(at, heading)
            row.show(lambda: [ship_counter(self.side, self.ships[key].sighting, station)])
            if refusal := self.crowding([at]):
                raise refusal
            return station

        labels = {key: ship.label for key, ship in self.ships.items()}
        stations = ask.rows("ships", "Stations", labels, place, rule="CA8")
        self.check_spacing([(self.ships[key], station.at) for key, station in stations.items()])
        ask.show(lambda: self.prospects(stations))
        return stations

    def prospects(self, stations: Mapping[str, Station]) -> Iterator[str]:
        """CA9.4: what the quick resolver would make of this set-up, if the enemy's is known."""
        if self.first_line and self.house.set_up_counts:
            own = list(stations.values())
            ours, theirs = (
                average_fire(self.house, own, self.first_line),
                average_fire(self.house, self.first_line, own),
            )
            yield f"In a quick battle you would fight at {ours:.0%}, and the enemy at {theirs:.0%}."
        elif self.house.set_up_counts:
            yield (
                "In a quick battle, ships far from the enemy or end on to him fight at less strength. "
                "He may attack either end of a long line, so a close order is safer (CA9.4)."
            )

    def ask_heading(self, ask: k.Ask) -> int:
        """CA8.1: close hauled without the gauge. CA8.2: any attitude with it."""

        def barred(typed: str) -> k.Refusal | None:
            if self.bound and k.slug(typed) in ATTITUDES:
                return k.Refusal("A fleet without the wind gauge sets up close hauled.", "CA8")
            return None

        among = {CLOSE_HAULED: ATTITUDES[CLOSE_HAULED]} if self.bound else ATTITUDES
        attitude = ask.pick("attitude", "Attitude", among, unlisted=barred, default=CLOSE_HAULED, rule="CA8")
        # Where the set-up counts, a line on the enemy's tack is the one that does no harm.
        follow = self.house.set_up_counts and self.first_line and self.first_line[0].heading > 3
        tack = ask.pick("tack", "Tack", TACKS, default="starboard" if follow else "port", rule="CA8")
        return heading_of(attitude, tack)

    def check_spacing(self, placed: Sequence[tuple[Ship, str]]) -> None:
        """CA8.1: without the gauge no two ships are closer than two hexes, and no gap is wider than three."""
        near: dict[str, list[str]] = {ship.id: [] for ship, _ in placed}
        for (one, here), (other, there) in combinations(placed, 2):
            clear = hex_distance(here, there) - 1
            if clear < 0:
                raise k.Refusal(f"{one.name} and {other.name} are both in {here}.", "CA8")
            if self.bound and clear < CLOSEST:
                between = k.counted(clear, "clear hex")
                raise k.Refusal(f"{one.name} and {other.name} have {between} between them, not two.", "CA8")
            if clear <= WIDEST:
                near[one.id].append(other.id)
                near[other.id].append(one.id)
        first = placed[0][0]
        in_company = flood([first.id], near.__getitem__)
        if self.bound and (strays := [ship.name for ship, _ in placed if ship.id not in in_company]):
            raise k.Refusal(f"A gap of over three hexes parts {first.name} from {k.listed(strays)}.", "CA8")

    def crowding(self, hexes: Iterable[str]) -> k.Refusal | None:
        """CA8.4: no ship starts nearer to the enemy than the house's least range."""
        for here in hexes:
            if there := self.too_near.get(here):
                text = f"{here} is too near the enemy in {there}: the least range is {self.apart}."
                return k.Refusal(text, "CA8")
        return None

    def fewest_lines(self, abreast: bool, spacing: int, heading: int) -> int:
        """As few as fit where no enemy can be."""
        water, count = self.water if self.bound else self.diagram.windward, len(self.ships)
        shapes = ((lines, shape_of(count, lines, abreast, spacing, heading)) for lines in range(1, count + 1))
        return next((lines for lines, shape in shapes if water.leads(shape).roomy), 1)

    def usual_lead(self, shape: Sequence[Spot], against: Sequence[str] = ()) -> str:
        """Toward the middle of the diagram or, with the gauge, just to windward of some enemy ships."""
        enemy = against or self.enemy
        aim = middle_of([spot_of(at) for at in enemy]) if enemy else self.diagram.whole.middle
        leads, centre = self.water.leads(shape), middle_of(shape)
        column, level = leads.nearest((aim[0] - centre[0], aim[1] - centre[1]))
        while level - 2 >= leads.north and self.crowding(laid(shape, name_of((column, level)))):
            level -= 2
        return name_of((column, level))


def heading_of(attitude: str, tack: str) -> int:
    return _OFF_THE_WIND[attitude] * (1 if tack == "port" else -1) % 6


def laid(shape: Sequence[Spot], lead: str) -> Iterator[str]:
    column, level = spot_of(lead)
    return (name_of((column + across, level + down)) for across, down in shape)
