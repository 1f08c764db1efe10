"""What research adds to a country's side of the convoy war."""

from collections.abc import Iterable
from typing import NamedTuple

from flagplot.kernel import counted, listed
from flagplot.systems.warplan.scenario import Research


class Advances(NamedTuple):
    """WP3.2. The first three help a country's raiders, and the rest its convoys."""

    find: int = 0
    hit: int = 0
    stealth: int = 0
    evasion: int = 0
    guard: int = 0
    escort_hit: int = 0
    air_hit: int = 0
    air_range: int = 0


_WORDS = {
    "find": "raiders meet {}% more convoys",
    "hit": "raiders' shots gain {} chances in 100",
    "stealth": "raiders take {}% fewer hits",
    "evasion": "convoys meet {}% fewer raiders",
    "guard": "full cover stops {} more shots in 100",
    "escort_hit": "escorts hit back {} more times in 100, at full skill",
    "air_hit": "air patrols hit {} more times in 100",
    "air_range": "air groups fly {} further",
}


def advances_from(projects: Iterable[Research]) -> Advances:
    """WP3.2: the effects of finished projects add up."""
    done = list(projects)
    return Advances(*(sum(getattr(each, effect) for each in done) for effect in Advances._fields))


def effect_words(project: Research, opened: Iterable[str]) -> str:
    """What a project does. `opened` says what else it makes possible."""
    amounts = advances_from([project])._asdict()
    said = [
        words.format(counted(amounts[effect], "hex") if effect == "air_range" else amounts[effect])
        for effect, words in _WORDS.items()
        if amounts[effect]
    ]
    return listed([*said, *opened]) or "it leads to more"
