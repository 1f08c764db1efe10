"""A battle fought on the players' table: one side's report, and the other's answer (SA7.3)."""

from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.war_1898.pages.tabletop import battle_sheet
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SIDES
from flagplot.systems.war_1898.state import NEITHER, BattleReport
from flagplot.systems.war_1898.view import Tabletop, View
from flagplot.systems.war_1898.world import World

_ALSO_WRITTEN = {"confirm": ("confirmed", "agreed"), "dispute": ("disputed",)}


def report(battle: Tabletop, seat: str, ask: Ask) -> BattleReport:
    ways = {"fought": "We fought it on the table", "resolver": "Leave it to the house resolver"}
    if ask.pick("battle", "How was it settled?", ways, rule="SA7.3") == "resolver":
        return BattleReport(seat)
    victor = ask.pick(
        "victor",
        "Who holds the station?",
        {**SIDES, NEITHER: Option("Neither", aliases=("none", "nobody", "draw"))},
        rule="SA7.3",
    )
    hulls = _hulls(battle, ask)
    if victor != NEITHER and not any(hulls[victor].values()) and any(hulls[ENEMY[victor]].values()):
        raise Refusal(
            f"The {NATIONALITY[victor]} side cannot hold the station with every ship sunk.", "SA7.3"
        )
    return BattleReport(seat, hulls, victor)


def _hulls(battle: Tabletop, ask: Ask) -> dict[str, dict[str, int]]:
    ships = {
        f"{NATIONALITY[side].lower()}-{ship.key}": (side, ship)
        for side in SIDES
        for ship in battle.ships[side]
    }

    def row(key: str, ask: Ask) -> int:
        had = ships[key][1].hull
        return ask.number("hull", "Hull boxes left (0 is sunk)", 0, had, default=had, rule="SA7.3")

    names = {key: f"{NATIONALITY[side]} {ship.name}" for key, (side, ship) in ships.items()}
    left = ask.rows("ships", "Damage", names, row, rule="SA7.3")
    return {
        side: {ship.key: left[key] for key, (own, ship) in ships.items() if own == side} for side in SIDES
    }


def confirmation(world: World, view: View, battle: Tabletop, ask: Ask) -> str:
    """Blank for agreement, or else the objection."""
    ask.show(lambda: battle_sheet(world, view, battle))
    labels = {"confirm": "Confirm the report", "dispute": "Dispute it, and report it myself"}
    fought = bool(battle.report and battle.report.victor)
    offers = {"confirm": "Yes, roll for it", "dispute": "No, fight it on the table"}
    answers = {
        key: Option(label if fought else offers[key], aliases=(label, *_ALSO_WRITTEN[key]))
        for key, label in labels.items()
    }
    prompt = "Is the report right?" if fought else "Leave it to the resolver?"
    if ask.pick("answer", prompt, answers, rule="SA7.3") == "confirm":
        return ""
    return ask.text("because", "What is wrong with it?" if fought else "Tell the other side why", 200)
