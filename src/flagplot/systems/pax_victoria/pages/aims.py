"""What heads a player's screen: how to win, the score, and the guided first turn."""

from flagplot.display import Aim, Guide, Tip
from flagplot.kernel import counted
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home import victory
from flagplot.systems.pax_victoria.land.attacks import in_reach
from flagplot.systems.pax_victoria.scenario import House
from flagplot.systems.pax_victoria.view import View

_BRIEFLY = {"deeds": "battles, cities, objectives", "position": "cities and objectives"}
_SECRET_POINTS = (
    "A score of 5+8 is 5 that everyone can count, and 8 that are secret. "
    "Others' secret points, shown only as +, may well be the greater part (PG8)."
)


def how_points_come(house: House) -> str:
    points = house.points
    city = "won, and as many off for one lost" if house.scoring == "deeds" else "held"
    parts = [f"Your secret objectives score at the end. So does each city: {points.city} for one {city}."]
    if points.land_victory or points.sea_victory:
        parts.append(
            f"An attack that succeeds scores {points.land_victory}, "
            f"and a battle of Fleets won {points.sea_victory}."
        )
    if points.blockade:
        parts.append(f"Each turn under blockade costs {points.blockade}.")
    if house.prosperity:
        parts.append(f"Every {house.prosperity} earned from trade, prizes and the Crown Lands scores 1.")
    if house.proof:
        needed = counted(house.proof, "attack")
        parts.append(f"Objectives and prosperity count only once you have won {needed}.")
    return " ".join([*parts, _SECRET_POINTS])


def aim_of(desk: Desk, view: View) -> Aim:
    world, house = desk.world, desk.house

    def points(nation: str) -> int | str:
        if view.scores:
            return sum(points for _, points in view.scores[nation])
        if not view.turn:
            return 0
        known = sum(points for _, points in victory.open_score(world, nation))
        if nation not in view.cabinets:
            return f"{known}+"
        total = sum(points for _, points in victory.score(world, nation, view.cabinets[nation]))
        # A player compares like with like. The umpire knows every total.
        return f"{known}{total - known:+}" if view.nation and total != known else total

    # A phone has room for only two: the seat's own, and the best of the rest.
    shown = {nation: points(nation) for nation in world.names}
    others = sorted(shown.keys() - {view.nation}, key=lambda each: (-int(str(shown[each]).rstrip("+")), each))
    nations = [view.nation, *others] if view.nation else others
    ways = (
        "win battles, take cities, meet your objectives"
        if house.scoring == "deeds"
        else "hold cities, meet your objectives"
    )
    text = f"Most points after turn {house.turns}: {ways}."
    if view.nation and view.turn and not view.scores:
        text = f"Most points after turn {house.turns}: {_BRIEFLY[house.scoring]}."
        text += f" You have {desk.cabinet.treasury} money."
    return Aim(
        text,
        [(each, shown[each]) for each in nations],
        how_points_come(house),
    )


def guide_of(desk: Desk) -> Guide:
    """Tips for the grand strategy, or for one of the first two turns of the war."""
    if not desk.turn:
        return Guide(
            [
                Tip(
                    "First choose a plan. It buys your forces and sets your secret objectives.",
                    until="picked",
                ),
                Tip("Any new railway or city is placed for you. To put it elsewhere, change its hex."),
                Tip("Send the plan, and the war begins.", until="sent"),
            ]
        )
    return _second_turn(desk) if desk.turn > 1 else _first_turn(desk)


def _first_turn(desk: Desk) -> Guide:
    world = desk.world
    fleets = [ship.id for ship in desk.navy.values() if ship.kind == "fleet"]
    foes = [at for at in desk.targets if world.hostile(desk.nation, world.owner[at])]
    if foes:
        attack = Tip(
            "Click an enemy to attack it. Both sides are worn down, so pick one that many can reach.",
            [max(foes, key=lambda at: sum(in_reach(world, unit, at) for unit in desk.army.values()))],
            "ordered",
        )
    else:
        attack = Tip("To attack a neighbour, declare war on one line and click its unit for the next.")
    return Guide(
        [
            Tip("Click one of your Fleets.", fleets[:1], "picked"),
            Tip(
                "Click a sea zone. Then tick the other Fleets and a Naval HQ, which lets them sail on.",
                until="ordered",
            ),
            attack,
            Tip("Move other units if you like, keeping them by a railway or an HQ. Then send.", until="sent"),
        ]
    )


def _second_turn(desk: Desk) -> Guide:
    flipped = [unit.id for unit in desk.army.values() if unit.half]
    merships = [ship.id for ship in desk.navy.values() if ship.kind == "mership"]
    price = desk.setting.cost("restore")
    restore = Tip(
        f"One more loss destroys a flipped unit. Under Order, choose Restore: it costs {price} money.",
        flipped[:3],
        "ordered",
    )
    trade = Tip(
        "Send a Mership, your merchant ship, to a market. It earns cards to sell.", merships[:1], "ordered"
    )
    return Guide(
        [
            *([restore] if flipped else []),
            *([trade] if merships else []),
            Tip(
                "Spend spare money with Build, and keep a fresh unit in each city near the enemy.",
                until="sent",
            ),
        ]
    )
