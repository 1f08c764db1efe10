"""Plans that take no thought, for the standard bot to punish."""

from flagplot.kernel import slug
from flagplot.systems.double_blind.bot.guesses import guessed_worth
from flagplot.systems.double_blind.play.score import totals

CONVOYS = {
    "convoy-ws-8b": "Route South",
    "homeward-convoy": "Western Approaches",
    "transport-group": "Midway Waters",
}


class StraightThere:
    """The Bismarck goes by set waypoints to the convoy routes, and to France once she has her points."""

    def __init__(self, world, way, speed=26):
        self.world, self.way, self.speed = world, way, speed

    def play(self, sheet, rng):
        view = sheet.view
        if not view.begun:
            sheet.add_text(f"sail Bismarck Group speed {self.speed} to {self.way}")
            sheet.add_text("standing Bismarck Group evade")
        elif totals(self.world, view.awards)["germany"] >= 30:
            sheet.offer({"order": "sail", "force": "bismarck-group", "speed": 22, "to": "French Waters"})


class AllTo:
    """Every force but a convoy goes to one place. It strikes at and chases whatever has just been seen."""

    def __init__(self, world, place):
        self.world, self.place = world, place

    def play(self, sheet, rng):
        view, world = sheet.view, self.world
        fresh = [key for key, each in view.own.contacts.items() if view.minute - each.when < 60]
        worth = {key: guessed_worth(view.own.contacts[key]) for key in fresh}
        target = max((key for key in worth if worth[key]), key=worth.get, default="")
        for key, force in view.own.forces.items():
            goal = CONVOYS.get(key, self.place)
            sheet.offer({"order": "search", "force": key, "bearing": 0, "arc": 360})
            if target:
                sheet.offer({"order": "strike", "force": key, "target": target})
            if target and key not in CONVOYS and force.target != target:
                if world.surface.miles(force.at, view.own.contacts[target].at) > 30:
                    sheet.offer({"order": "intercept", "force": key, "target": target})
            elif not force.task and world.surface.miles(force.at, world.centres[slug(goal)]) > 30:
                sheet.offer({"order": "sail", "force": key, "to": goal})


class RaidAndRun:
    """Japan bombs the airfield from afar, and never lands."""

    def play(self, sheet, rng):
        view = sheet.view
        if not view.begun:
            sheet.add_text("start Striking Force at 31N 177E")
        if any(each.side == "japan" for each in view.awards):
            sheet.add_text("sail Striking Force to 33N 172E")
        elif not sheet.offer({"order": "strike", "force": "striking-force", "target": "midway"}):
            sheet.add_text("sail Striking Force to 30N 179W")
