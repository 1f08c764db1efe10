"""The aim, and the tips that lead a newcomer through the first battle."""

from collections.abc import Iterator

from flagplot import kernel as k
from flagplot.display import Aim, Guide, Tip
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.setting_up import sides_due
from flagplot.systems.close_action.state import wins_of
from flagplot.systems.close_action.view import View


def aim_of(club: Club, view: View) -> Aim:
    """CA6, CA10."""
    scenario, wins = club.scenario, wins_of(view.fought, view.sides)
    battles = (
        f"{scenario.wins_needed} of {scenario.battles} battles" if scenario.battles > 1 else "the battle"
    )
    spending = view.side in view.fleets and view.phase in ("bids", "refit")
    return Aim(
        f"Win {battles}. Your total, for bids and repairs, is {view.fleet.total}."
        if spending
        else f"Win {battles}, by sinking or taking the enemy's ships.",
        [(side, wins[side]) for side in sorted(wins, key=lambda side: side != view.side)],
        "The score is battles won. In a battle a fleet scores the value of the ships that it sinks or takes, "
        "doubled if it holds the field (CA10). If the wins end level, the larger total decides (CA6). "
        "A ship's value is her price at her crew's present grade. A battle's score is added to the fleet's "
        "total, and gives as many morale points, which improve crews (CA11). “Nelson 2a” would be the first "
        "ship that Nelson bought for battle 2.",
    )


def guides(club: Club, view: View) -> Iterator[Guide]:
    first = len(view.fought) == 1 if view.phase == "refit" else not view.fought
    if first and (tips := list(_tips(club, view))):
        yield Guide(tips)


def _tips(club: Club, view: View) -> Iterator[Tip]:
    admiral = any(each.id == view.seat and each.role == "Admiral" for each in view.players)
    if view.phase == "purchase" and view.seat in club.allowances:
        points = k.counted(club.allowances[view.seat].points, "point")
        row = next(iter(club.chart.for_sale[view.side].values()))
        yield Tip(
            f"You have {points}. In “{row.grade} {row.class_}”, {row.grade} is the crew's grade (A2 is best) "
            f"and {row.class_} the ship's class."
        )
        yield Tip("Choose a ship, or several if points are left. Every captain buys alone.", until="ordered")
        keep = " As admiral, keep some back to bid for the wind." if admiral else ""
        yield Tip(f"What you leave goes to the fleet's total.{keep} Send when you are done.", until="sent")
    elif view.phase == "bids" and admiral:
        yield Tip(
            "The higher bid wins the wind gauge: that fleet sees the enemy's line, then places its own."
        )
        yield Tip(
            "Only the winner pays, from the total that also buys repairs. Bid what you can spare.",
            until="sent",
        )
    elif view.phase == "refit" and view.side:
        yield Tip("Each fleet now refits at its own pace: scuttling, morale, crew, repairs and new ships.")
    elif view.phase == "set-up" and admiral and view.side in sides_due(view):
        if view.first_line:
            enemy = [station.at for station in view.first_line]
            yield Tip("This is the enemy's line. You cannot tell the ships' sizes yet.", enemy)
            yield Tip(
                "Click a hex for your leading ship. Keep your broadsides toward the enemy's bow or stern."
            )
        else:
            yield Tip("You set up without the wind gauge: close hauled, in the shaded water.")
            yield Tip("Click a hex for your leading ship. A long line can be caught at one end.")
        yield Tip("Send the set-up. The line shown will do for a first battle.", until="sent")
