"""A small war for rule tests, on a picture 1,000 miles square at a unit to the mile.

An island fills x 400 to 600, y 100 to 300. It is always clear, and day from 06:00 to 18:00.
"""

import struct
import zlib

import msgspec

from flagplot.systems.double_blind import DoubleBlind
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.scenario import DoubleBlindScenario
from flagplot.testing import Trial


def png(width=100, height=100):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = (b"\0" + b"\xe0" * width) * height
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def ship(name, side, start, kind="cruiser", speed=30, **more):
    """A ship and its force. Keys of either table may follow, with _ for -."""
    more = {key.replace("_", "-"): value for key, value in more.items()}
    force = {key: more.pop(key) for key in ("commander", "arrives", "fuel", "stance") if key in more}
    row = {"name": name, "side": side, "type": kind, "size": 35_000, "top-speed": speed, **more}
    return row, {"name": more.get("force", name), "side": side, "start": start, **force}


def data(*ships, **changes):
    ships = list(ships)
    for side, start in (("Blue", "x20 y980"), ("Red", "x980 y980")):
        if all(row["side"] != side for row, _ in ships):
            ships.append(ship(f"{side} Spare", side, start))
    return {
        "system": "double-blind",
        "title": "Test",
        "summary": "A test",
        "begins": "1941-05-24",
        "ends": "1941-05-30",
        "map": {
            "picture": {"file": png(), "width": 1000, "height": 1000, "miles-across": 1000},
            "land": [[[400, 100], [600, 100], [600, 300], [400, 300]]],
        },
        "sides": [{"name": "Blue"}, {"name": "Red"}],
        "ports": [
            {"name": "West Haven", "at": "x402 y200", "side": "Blue"},
            {"name": "East Haven", "at": "x598 y200", "side": "Red"},
        ],
        "areas": [{"name": "The Bank", "at": "x500 y700", "radius": 50}],
        "weather": [],
        "ships": [row for row, _ in ships],
        "forces": list({(each["side"], each["name"]): each for _, each in reversed(ships)}.values())[::-1],
    } | changes


def system(*ships, **changes):
    return DoubleBlind(msgspec.convert(data(*ships, **changes), DoubleBlindScenario))


def mistakes(*ships, **changes):
    return [(each.path, each.text) for each in system(*ships, **changes).check()]


class Staged(Trial):
    def __init__(self, *ships, seed="trial", **changes):
        rules = system(*ships, **changes)
        assert not list(rules.check())
        super().__init__(rules, seed)
        self.world = rules.world

    def force(self, key):
        """As it stands now."""
        [found] = [each.forces[key] for each in self.view("umpire").commands.values() if key in each.forces]
        return found

    def ship(self, key):
        """The ship in the state, which may be changed."""
        forces = War(self.world, self.state, self.table).forces.values()
        return next((ship for force in forces for ship in force.ships if ship.key == key), None)

    def contacts(self, seat):
        return self.view(seat).own.contacts

    @property
    def asked(self):
        return [request.seat for request in self.requests]

    def give(self, **orders):
        """Give some seats their lines, and pass for the others."""
        assert set(orders) <= set(self.asked)
        for seat in self.asked:
            lines = orders.get(seat, [])
            self.order(seat, *([lines] if isinstance(lines, str) else lines))
        return self

    def run_to(self, minute):
        """Pass until that minute, or a battle for the table."""
        while self.state.minute < minute and self.requests and not self.state.battles:
            next(iter(self.state.commands.values())).alarm = minute
            self.finish_batch()
        return self

    def shown(self, seat, text):
        sheet = self.sheet(seat)
        assert not sheet.add_text(text)
        return sheet.lines[0].shown
