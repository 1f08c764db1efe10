"""What heads a player's screen: how to win, the guided first turn, and warnings."""

from collections.abc import Iterator

from flagplot.display import Aim, Guide, Notice, Tip
from flagplot.kernel import capital, counted, listed
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.play.scoring import head_start, score
from flagplot.systems.warplan.play.trade import sailings
from flagplot.systems.warplan.words import fleet_name


def aim(staff: Staff) -> Aim:
    """WP3.3, WP21.4: the way to win, in a sentence."""
    theatre, view, house = staff.theatre, staff.view, staff.house
    lead = f"lead on points after turn {house.turns}"
    deeds = ["Sink ships", *(["land cargo"] if house.delivery_points else [])]
    text = f"{listed([*deeds, 'take ★ ports'] if theatre.objectives else deeds)}, to {lead}."
    for country, left in view.reserves.items():
        if staff.side:
            deed = (
                "Keep {} fed ({} in reserve), and"
                if theatre.side_of[country] == staff.side
                else "Starve {} ({} in reserve), or"
            )
            text = f"{deed.format(country, left)} {lead}."
        else:
            text = f"Starve {country} ({left} in reserve) or keep it fed, and {lead}."
    scoring = [
        f"A side scores {counted(house.merchant_points, 'point')} for each merchant point that it sinks, "
        "and more for each enemy group, by its kind (WP3.3)."
    ]
    if theatre.objectives:
        scoring.append("A starred port scores for the side that takes it, for as long as it is held.")
    if house.delivery_points:
        scoring.append(
            f"Cargo scores every turn: {house.delivery_points} for each 1,000 merchant points that arrive."
        )
    sides = sorted(theatre.sides, key=lambda side: side != staff.side)
    scores = [(side, score(theatre, view, side)) for side in sides]
    return Aim(text, scores, " ".join([*scoring, *_head_start(staff)]))


def _head_start(staff: Staff) -> Iterator[str]:
    for side, name in staff.theatre.sides.items():
        if points := head_start(staff.theatre, side):
            yield f"To even the sides, the first {counted(points, 'point')} of the {name} are a head start."


def guide(staff: Staff) -> Iterator[Guide]:
    if (
        staff.turn == 1
        and staff.side == staff.theatre.mover(staff.view)
        and not staff.theatre.over(staff.view)
    ):
        yield Guide(list(_convoy_tips(staff) if staff.theatre.research else _fleet_tips(staff)))


def _fleet_tips(staff: Staff) -> Iterator[Tip]:
    theatre, fleets = staff.theatre, staff.fleets
    if prizes := [port for port in theatre.objectives if theatre.holder(staff.view, port) == staff.enemy]:
        best = max(prizes, key=theatre.objectives.__getitem__)
        text = (
            f"You score for sinking ships, and for taking starred ports: {staff.atlas.label(best)} is worth "
        )
        yield Tip(
            " ".join([f"{text}{theatre.objectives[best]}. That takes troops.", *_head_start(staff)]), [best]
        )
    if fleets:
        at = max(fleets, key=lambda at: len(fleets[at]))
        text = f"Click your fleet {staff.atlas.whereabouts(at)}. It has two moves or attacks a turn."
        yield Tip(text, [f"fleet-{at}"], "picked")
        yield Tip(
            "Click a shaded hex, read what it risks, and send the order. It is carried out at once.",
            until="sent",
        )
    contacts = [f"contact-{at}" for at in staff.view.contacts]
    yield Tip(
        "Click an enemy fleet to attack it with whatever is in range. You see the odds first.", contacts
    )
    if staff.house.ashore.night_troops:
        yield Tip(
            "Aircraft rule the day. By a Night mission, ships land troops and supply, or shell an airfield."
        )
    yield Tip("Build, too: new forces win long fights. When you have done, end the turn.")


def _convoy_tips(staff: Staff) -> Iterator[Tip]:
    theatre = staff.theatre
    lanes = [key for key in theatre.lanes if key in staff.control.open_lanes]
    busiest = max(lanes, key=theatre.full_load.__getitem__, default="")
    track = theatre.tracks.get(busiest, [])
    boats = [group.hex for group in staff.view.groups.values() if group.kind == "submarine"]
    if boats and busiest not in staff.view.traffic:
        yield Tip(
            f"Click your submarines {staff.atlas.whereabouts(boats[0])}.", [f"fleet-{boats[0]}"], "picked"
        )
        text = "Click a shaded hex on a lane, outside the rings of enemy aircraft, and send them on patrol."
        yield Tip(text, until="sent")
        yield Tip(
            "Do so for every group. Spread out against thin escorts, and share a hex against strong ones."
        )
        yield Tip("Choose Keep building, so that the yards turn out submarines by themselves.", until="sent")
        yield Tip("Choose Research, and a project.", until="sent")
    else:
        text = "Your merchants sail these lanes. Full cover is one escort for every ten merchant points."
        yield Tip(text, track[len(track) // 2 :][:1])
        yield Tip(
            "You have too few. When a lane is attacked, use Assign escorts to free some from a quiet one."
        )
        yield Tip(
            "Choose Keep building: enough merchants to replace what is sunk, and then escorts.", until="sent"
        )
        yield Tip(
            "Choose Research. Air groups guard the sea inside their rings, and research widens those.",
            until="sent",
        )
    yield Tip("Then choose Run until needed. The turns go by until there is something for you to decide.")


def warnings(staff: Staff) -> Iterator[Notice]:
    view = staff.view
    if not staff.side or staff.theatre.over(view):
        return
    if view.running:
        yield Notice(f"Your turns run on until turn {view.running}, unless something needs you.", "WP6.4")
    elif view.calls:
        yield Notice(f"{capital(listed(view.calls))}.", "WP6.4")
    for country in (each for each in view.economies if each in view.reserves):
        afloat = sum(sailings(staff.theatre, view, country).values())
        if afloat <= (needs := staff.theatre.grown(country, "needs", staff.turn)):
            text = f"{country} needs {needs} merchant points a turn, and only {afloat} sail. Build merchants."
            yield Notice(text, "WP21.4")
    for at, fleet in staff.at_sea().items():
        if not all(group.supply for group in fleet):
            cost = (
                f"It has {staff.house.upkeep.dry}% of its range and fire, until a port or an oiler fills it."
            )
            yield Notice(
                f"{fleet_name(fleet)}, {staff.atlas.whereabouts(at)}, is out of supply. {cost}", "WP7"
            )
    for troops in view.troops.values():
        if not troops.rations:
            yield Notice(
                f"{troops.name} is out of supply, and fights at {staff.house.ashore.hungry}%.", "WP18"
            )
    for cession in staff.theatre.scenario.cessions:
        ports = [name for name in cession.ports if staff.theatre.port_hex[name] in staff.fleets]
        if ports and cession.turn == staff.turn + 1 and staff.theatre.side_of[cession.to] != staff.side:
            yield Notice(
                f"Next turn {cession.to} takes over {listed(ports)}, and your ships there must leave.", "WP20"
            )
