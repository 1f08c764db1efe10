"""Plans that a player might try without reading a sighting. Each gives the same orders whatever is seen."""

from tests.systems.war_1898.staging import SPAIN, US


class Script:
    """Gives each `once` line on the first turn, and sends each fleet in `posts` back whenever it is idle."""

    def __init__(self, side, posts="", once="", setup="pass"):
        self.side, self.once, self.setup = side, once, setup
        self.posts = dict(line.strip().split(" ", 1) for line in posts.split(";") if line.strip())

    def play(self, sheet, rng):
        if sheet.request.kind == "set-up":
            assert not sheet.add_text(self.setup)
        if sheet.request.kind != "orders":
            return
        if not sheet.view.turn:
            assert not sheet.add_text(self.once.replace(";", "\n") + "\nwake every 5")
        for fleet in sheet.view.own.fleets.values():
            if fleet.id in self.posts and fleet.task == "wait" and not fleet.held:
                for post in self.posts[fleet.id].split(" else "):
                    if self.give(sheet, fleet.id, *post.split()):
                        break
        sheet.offer({"order": "repair"})

    def give(self, sheet, fleet, place, task, stance="if-stronger"):
        if task in ("join", "escort"):
            return sheet.offer({"order": task, "fleet": fleet, "with": place})
        return sheet.offer({"order": "sail", "fleet": fleet, "to": place, "task": task, "stance": stance})


def reserves(post):
    return "".join(
        f"{nth}-reserve {post};" for nth in ("first", "second", "third", "fourth", "fifth", "sixth")
    )


class FixedPosts(Script):
    """The American blockades every port from the start, and sends each convoy with a fleet to one beach."""

    def __init__(self, beach, sampson="key-west guard fight", schley="santiago blockade"):
        convoys = "".join(
            f"{nth}-puerto-rico-convoy san-juan land; {nth}-manila-convoy cavite land;"
            for nth in ("first", "second", "third")
        )
        posts = f"""
            {convoys} cuba-convoy {beach} land; sampson {sampson}; schley {schley}; oregon san-juan blockade;
            dewey cavite blockade fight; subic subic-bay blockade; iloilo iloilo blockade;
            havana-blockade havana blockade; cardenas-blockade cardenas blockade;
            cienfuegos-blockade cienfuegos blockade; northern-scouts santiago blockade;
            eastern-scouts ponce blockade; northern-patrol san-juan blockade;
            coast-guard key-west guard fight;
            western-patrol yucatan-channel raid else cayman raid else cienfuegos blockade;
            key-west-flotilla old-bahama-channel raid else havana blockade; {reserves("key-west guard fight")}
        """
        once = """
            detach dewey Petrel name "Subic" to subic-bay blockade;
            detach dewey Concord name "Iloilo" to iloilo blockade; sail dewey to cavite attack
        """
        super().__init__(US, posts, once)

    def play(self, sheet, rng):
        super().play(sheet, rng)
        fleets = sheet.view.own.fleets if sheet.request.kind == "orders" else {}
        for convoy, escort in (("cuba-convoy", "sampson"), ("first-puerto-rico-convoy", "fourth-reserve")):
            if convoy in fleets and fleets[convoy].at == "tampa" and not fleets[convoy].escort:
                self.give(sheet, escort, convoy, "escort")


def fleet_in_being(port):
    """Spain's two battle fleets go to a port, and stay there."""
    return Script(SPAIN, f"cervera {port} guard; camara {port} guard; new-squadron {port} guard")


def ports_and_raiders():
    """Both fleets lie where they spoil a landing, while four small ships work through the sea lanes."""
    lanes = {
        "GB06": "san-salvador providence-channel palm-beach",
        "GB07": "windward-passage yucatan-channel gulf-of-mexico",
        "Furor": "martinique caribbean-sea mona-passage",
        "Terror": "chesapeake-bay new-york",
    }
    once = "".join(f'detach cervera {ship} name "Raider {ship}" to san-juan wait evade;' for ship in lanes)
    posts = "".join(
        f"raider-{ship.lower()} " + " else ".join(f"{lane} raid evade" for lane in round.split()) + ";"
        for ship, round in lanes.items()
    )
    return Script(SPAIN, f"{posts} cervera havana guard; camara cavite guard", once)


TOWNS = "new-york bombard else chesapeake-bay bombard else miami bombard else key-west bombard"
PLANS = {
    "fixed posts, landing at Santiago": FixedPosts("santiago"),
    "fixed posts, with Sampson off Havana": FixedPosts("cienfuegos", "havana blockade"),
    "a Spain that gives no order": Script(SPAIN),
    "both fleets in Santiago": fleet_in_being("santiago"),
    "Cervera in Havana, Cámara at Cavite, and raiders": ports_and_raiders(),
    "shell the towns, north first": Script(
        SPAIN, f"cervera {TOWNS} else san-juan guard; camara {TOWNS} else san-juan guard"
    ),
    "shell Miami": Script(
        SPAIN, "cervera miami bombard else key-west bombard else havana guard; camara havana guard"
    ),
}
