"""Writes map.toml and forces.csv for the two Pax Victoria scenarios: python tools/pax_maps.py"""

import csv
import math
import string
from itertools import combinations, pairwise
from pathlib import Path

import msgspec
from pax_sketches import DUEL, WORLD, points
from shapely import Point, Polygon

from flagplot.geography import HexGrid, cheapest, flood, hex_distance, hex_name, path_to
from flagplot.geography.coasts import noise, sides_of
from flagplot.kernel import slug
from flagplot.systems.pax_victoria.board import Board
from flagplot.systems.pax_victoria.scenario import Map
from flagplot.systems.pax_victoria.state import SHIPS

SCENARIOS = Path(__file__).parent.parent / "src/flagplot/systems/pax_victoria/scenarios"
HEADER = """\
# The map. Each mark in the two pictures is a hex: columns A, B, C... from the left and rows from 1 at
# the top. Columns B, D, F... lie half a hex lower. Coasts, borders and the lines between zones are drawn
# from these pictures, and so is which zones touch one another and which zones a port serves.
"""


class Survey:
    """A sketch laid on hexes."""

    def __init__(self, sketch):
        self.sketch, self.grid = sketch, HexGrid(sketch.columns, sketch.rows)
        shapes = [Polygon([self.xy(each) for each in points(coast)]) for coast in sketch.coasts]
        names = self.grid.names()
        self.land = [at for at in names if any(s.contains(Point(self.grid.centre(at))) for s in shapes)]
        self.sea = [at for at in names if at not in self.land]
        self.shore = [at for at in self.land if set(self.grid.neighbours(at)) - set(self.land)]
        self.region = self.grow(sketch.lands, self.land) | self.grow(sketch.zones, self.sea)
        self.cities = {
            name: self.nearest(points(spot[1:])[0], self.shore if spot[0] == "+" else self.land)
            for name, spot in sketch.cities.items()
        }
        self.marks = dict.fromkeys(self.land, ".") | dict.fromkeys(self.sea, "~")
        for ridge in sketch.ranges:
            self.marks |= dict.fromkeys(self.walk([self.nearest(p, self.land) for p in points(ridge)]), "^")
        strand = [at for at in self.shore if at not in self.cities.values()]
        self.marks |= {self.nearest(spot, strand): "b" for spot in points(sketch.beaches)}
        self.marks |= {self.nearest(spot, self.sea): "o" for spot in points(sketch.skerries)}
        self.marks |= dict.fromkeys(self.cities.values(), ".")

    def xy(self, spot):
        return self.grid.radius * (1 + 1.5 * spot[0]), self.grid.radius * math.sqrt(3) * (spot[1] + 0.75)

    def nearest(self, spot, among):
        return min(among, key=lambda at: math.dist(self.grid.centre(at), self.xy(spot)))

    def grow(self, seeds, among):
        among = dict.fromkeys(among)
        starts = {self.nearest(spot, among): name for name, text in seeds.items() for spot in points(text)}
        steps = {
            start: flood([start], lambda at: [near for near in self.grid.neighbours(at) if near in among])
            for start in starts
        }

        def distance(start, at):
            straight = math.dist(self.grid.centre(start), self.grid.centre(at)) / self.grid.radius
            wander = 1.2 * noise(at, starts[start]) if at in self.land else 0
            return steps[start].get(at, (999,))[0] + straight + wander

        grown = {at: starts[min(starts, key=lambda start: distance(start, at))] for at in among}
        for at, name in grown.items():
            round_it = [grown[near] for near in self.grid.neighbours(at) if near in grown]
            if round_it and name not in round_it:
                grown[at] = round_it[0]
        return grown

    def walk(self, stops, country=None):
        def passages(at):
            for near in self.grid.neighbours(at):
                if near in self.land and country in (None, self.region[near]):
                    climb = 9 * (self.marks[near] == "^" and bool(country))
                    yield near, 6 + climb + 3 * (near in self.shore) + round(4 * noise(near))

        hexes = stops[:1]
        for one, other in pairwise(stops):
            hexes += path_to(cheapest([one], passages), other)[1:]
        return hexes

    def railway(self, text):
        words = text.replace("_", "\0").split()
        planned = int(words.pop(0)) if words[0].isdigit() else 0
        words = [word.replace("\0", " ") for word in words]
        first = self.cities.get(words[0]) or self.nearest(points(words[0])[0], self.land)
        country = self.region[first]
        own = [at for at in self.land if self.region[at] == country]
        stops = [self.cities.get(word) or self.nearest(points(word)[0], own) for word in words]
        return {"hexes": " ".join(self.walk(stops, country))} | ({"planned": planned} if planned else {})

    def railways(self):
        """The sketch's lines, and a link wherever two nations' railheads face each other."""
        lines = [self.railway(line) for line in self.sketch.railways]
        heads = [line["hexes"].split()[-1] for line in lines if "planned" not in line]
        return lines + [
            {"hexes": f"{one} {other}"}
            for one, other in combinations(heads, 2)
            if self.region[one] != self.region[other] and hex_distance(one, other) == 1
        ]

    def river(self, text):
        sides = {
            sides_of(at)[direction]: f"{at}/{near}"
            for at in self.land
            for direction in range(6)
            if (near := self.grid.step(at, direction)) in self.land
        }
        links = {}
        for one, other in sides:
            links.setdefault(one, []).append(other)
        mouths = [corner for corner in links if len(links[corner]) == 1]

        def nearest(spot, among):
            scale = self.grid.radius / 2
            return min(among, key=lambda c: math.dist((c[0] * scale, c[1] * scale * 3**0.5), self.xy(spot)))

        *inland, mouth = points(text)
        stops = [nearest(spot, [c for c in links if c not in mouths]) for spot in inland]
        course = stops[:1]
        for stop in [*stops[1:], nearest(mouth, mouths)]:
            for corner in path_to(flood(course[-1:], links.__getitem__), stop)[1:]:
                course = course[: course.index(corner) + 1] if corner in course else [*course, corner]
        return " ".join(sides[side] for side in pairwise(course))

    def picture(self, marks):
        rows = range(self.grid.rows)
        return "".join(" ".join(marks[hex_name(c, r)] for c in range(self.grid.columns)) + "\n" for r in rows)

    def text(self):
        sketch = self.sketch
        keys = {name: name[0] for name in sketch.lands}
        keys |= dict(zip(sketch.zones, string.ascii_lowercase + string.digits[1:], strict=False))
        lands = []
        for name in sketch.lands:
            kind = "waste" if name in sketch.wastes else "crown" if name == "Crown Lands" else ""
            lands.append({"key": keys[name], "name": name} | ({"kind": kind} if kind else {}))
        zones = [
            {"key": keys[name], "name": name, "box": self.nearest(points(seeds)[0], self.sea)}
            for name, seeds in sketch.zones.items()
        ]
        cities = [
            {"name": name, "hex": at, "port" if sketch.cities[name][0] == "+" else "capital": True}
            for name, at in self.cities.items()
        ]
        rivers = [{"name": name, "sides": self.river(course)} for name, course in sketch.rivers.items()]
        regions = self.picture({at: keys[name] for at, name in self.region.items()})
        return "\n".join(
            [
                HEADER,
                f"# Which land or zone each hex is in, by the keys below.\nregions = '''\n{regions}'''\n",
                "# . clear   ^ mountain   b beach   ~ sea   o sea with islets, which are only scenery",
                f"terrain = '''\n{self.picture(self.marks)}'''\n",
                table(
                    "lands", lands, "A land is a nation's unless it is the Crown's or an impassable waste."
                ),
                table("zones", zones, "Ships are drawn by a zone's control box."),
                table("cities", cities, "A port must touch the sea."),
                table(
                    "railways",
                    self.railways(),
                    "A planned line is built by a nation's first or second railway pick.",
                ),
                table("rivers", rivers, "Each hexside is written as the two hexes that it parts."),
            ]
        )


def table(name, rows, comment):
    lines = (", ".join(f"{k} = {msgspec.json.encode(v).decode()}" for k, v in row.items()) for row in rows)
    return f"# {comment}\n{name} = [\n" + "".join(f"  {{ {line} }},\n" for line in lines) + "]\n"


def forces(board, sketch, nation):
    """Infantry on the frontiers, guns and horse behind, and all of it in supply if it can be."""
    own = [at for at, whose in board.homeland.items() if whose == slug(nation)]
    foreign = [at for at, whose in board.homeland.items() if whose not in (slug(nation), "")]
    depth = {at: min(hex_distance(at, other) for other in foreign) for at in own}
    cities = board.cities_of(slug(nation))
    rails = board.railways({})
    network = set(flood([city.hex for city in cities], lambda at: rails.get(at, ())))
    placed, extra = [], sketch.extras.get(nation, [])

    def post(kind, wanted, pick=""):
        fed = {near for at in network for near in (at, *board.beside[at])}
        taken = [at for _, _, at, _ in placed]
        alike = [at for _, its, at, _ in placed if its == kind]

        def unfitness(at):
            crowding = sum(1 / (1 + hex_distance(at, other)) for other in taken + alike * 3)
            return at not in fed, abs(depth[at] - wanted) + crowding / 2 + 3 * (
                kind == "hq" and at in network
            )

        at = min((at for at in own if at not in taken), key=unfitness)
        placed.append((nation, kind, at, pick))
        if kind == "hq":
            network.add(at)

    for _ in range(sketch.hqs + extra.count("hq")):
        post("hq", 2)
    for kind, wanted in [
        ("guards", 1),
        *[("regular", 1)] * (sketch.regulars + extra.count("regular")),
        ("artillery", 2),
        ("cavalry", 2),
    ]:
        post(kind, wanted)
    for kind, pick in [("regular", "regulars")] * 2 + [(k, k) for k in ("guards", "artillery", "cavalry")]:
        post(kind, 2, pick)
    ports = sorted((city for city in cities if city.port), key=lambda port: board.to_crown[slug(port.name)])
    placed.append((nation, "fortress", ports[0].hex, ""))
    placed.append((nation, "fortress", next(city.hex for city in cities if city.capital), "fortress"))
    placed += [(nation, "fortress", ports[1].hex, "")] * extra.count("fortress")
    home = ports[0].name
    placed += [(nation, kind, home, "") for kind in extra if kind in SHIPS]
    placed.append((nation, "naval-hq", board.names[board.port_zones[slug(home)][0]], ""))
    placed += [(nation, kind, home, "") for kind in ("naval-hq", "mership", "cruiser", "raider")]
    extras = [("naval-hq", "bases"), ("mership", "merchants"), ("raider", "raiders")]
    return placed + [(nation, kind, home, pick) for kind, pick in extras for _ in range(2)]


def write(name, sketch):
    text = Survey(sketch).text()
    (SCENARIOS / name / "map.toml").write_text(text, encoding="utf-8")
    board = Board(msgspec.toml.decode(text, type=Map))
    with (SCENARIOS / name / "forces.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file, lineterminator="\n")
        sheet.writerow(["nation", "kind", "at", "pick"])
        for land in board.map.lands:
            if land.kind == "nation":
                sheet.writerows(forces(board, sketch, land.name))


if __name__ == "__main__":
    write("pax-victoria", WORLD)
    write("pax-victoria-duel", DUEL)
