"""The admirals whose orders the expert tries: their duties, and the doctrine that suits a side's war."""

from msgspec.structs import replace

from flagplot.systems.warplan.bot import DUTIES, Admiral, Duties, Duty, admiralty, fighting, landing, stations
from flagplot.systems.warplan.bot.doctrine import STANDARD, Doctrine
from flagplot.systems.warplan.expert import convoys
from flagplot.systems.warplan.expert.offensive import main_landing, war_on_land
from flagplot.systems.warplan.theatre import Theatre

# The standard bot's duties that it does in a way of its own.
_INSTEAD: dict[Duty, tuple[Duty, str]] = {
    admiralty.escorts: (
        convoys.escorts,
        "Escorts save the most on lanes that have raiders on them and are quick to cover. "
        "Those taken off one lane are given to another by the next order.",
    ),
    admiralty.research: (convoys.research, "That project gives the most for the turns that it needs."),
    stations.airfields: (convoys.airfields, DUTIES[stations.airfields]),
}
# It looks at every turn, and so never runs on.
_OVERLAND: Duties = dict(
    _INSTEAD.get(duty, (duty, why)) for duty, why in DUTIES.items() if duty is not admiralty.running
)
_BY_SEA: Duties = {
    fighting.air_strikes: DUTIES[fighting.air_strikes],
    main_landing: "That port is the richest prize that the army can take, if it lands together.",
} | {duty: why for duty, why in _OVERLAND.items() if duty is not landing.expeditions}
_CHOOSY = Doctrine(good=0.95, poor=0.85, pack_cover=45)


def _doctrine(theatre: Theatre, side: str) -> Doctrine:
    if war_on_land(theatre):
        # An assault at even odds pays, and the troops stay on that front.
        return replace(_CHOOSY, to_sail=48, to_land=35)
    doctrine = replace(_CHOOSY, to_hunt=3, sortie=0, lift=8)
    if any(each.reserves for name, each in theatre.countries.items() if theatre.side_of[name] == side):
        # A side that can starve must hunt even a lone raider.
        return replace(doctrine, to_hunt=STANDARD.to_hunt)
    if not theatre.objectives and not theatre.lanes_of(side):
        # Its heavy ships have nothing to guard or to land.
        return replace(doctrine, raiders=("cruiser", "battle"))
    return doctrine


def admirals_for(theatre: Theatre, side: str) -> dict[str, Admiral]:
    """A sound admiral, a timid one and a bold one, each by what is said before its reasons."""
    sound, duties = _doctrine(theatre, side), _OVERLAND if war_on_land(theatre) else _BY_SEA
    timid = replace(sound, to_fire=2, to_raid=4, to_hunt=99)
    bold = replace(sound, to_fire=-1, to_raid=0, to_hunt=0)
    return {
        "": Admiral(theatre, sound, duties),
        "A fight now would cost more than it gained. ": Admiral(theatre, timid, duties),
        "The enemy is worth some risk. ": Admiral(theatre, bold, duties),
    }
