"""One turn of the convoy war, told to each side in one report."""

from collections.abc import Sequence

from flagplot.kernel import counted, listed
from flagplot.systems.warplan.combat.convoy import Raid
from flagplot.systems.warplan.play.losses import sinkings_words
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, submerged
from flagplot.systems.warplan.words import fleet_name


class ConvoyNews:
    """The side whose turn it is has the convoys, and its enemy the raiders."""

    def __init__(self, war: War) -> None:
        self.war, self.merchants, self.attacks, self.escorts = war, 0, 0, 0
        self.to_raiders: list[str] = []
        self.to_convoys: list[str] = []
        self.misses: dict[str, str] = {}
        self.engaged: dict[str, Group] = {}

    def add(self, fleet: Sequence[Group], to_raiders: Sequence[str], to_convoys: Sequence[str]) -> None:
        self.engaged |= {group.key: group for group in fleet}
        self.to_raiders += to_raiders
        self.to_convoys += to_convoys

    def add_raid(
        self, key: str, fleet: Sequence[Group], raid: Raid, suffered: Sequence[str], air_cover: bool
    ) -> None:
        war = self.war
        if not war.table.recording:
            return
        self.merchants, self.attacks = self.merchants + raid.sunk, self.attacks + 1
        self.escorts += raid.escorts_sunk
        sunk = [counted(raid.sunk, "merchant point")] if raid.sunk else []
        sunk += ["an escort"] if raid.escorts_sunk else []
        place = f"the {war.theatre.lanes[key].name} lane {war.atlas.whereabouts(fleet[0].hex)}"
        result = f"{listed(sunk) or 'nothing'}. The lane had {war.state.tolls[key].cover}% of a full escort"
        result += ", with aircraft overhead." if air_cover and war.house.convoys.air_cover else "."
        raiders = "Submarines" if submerged(fleet) else "Surface raiders"
        self.add(
            fleet,
            to_raiders=[f"{fleet_name(fleet)} attacks {place}, and sinks {result}", *suffered],
            to_convoys=[f"{raiders} attack {place}, and sink {result}"],
        )

    def add_miss(self, key: str, fleet: Sequence[Group]) -> None:
        """WP21.2: a raid that comes to nothing is reported too."""
        war, at = self.war, fleet[0].hex
        if war.table.recording:
            lane = war.theatre.lanes.get(key)
            why = f"meets no convoy on the {lane.name} lane" if lane else "is on no open enemy lane"
            self.misses[at] = f"{fleet_name(fleet)}, {war.atlas.whereabouts(at)}, {why}."

    def tell(self) -> None:
        war, groups, misses = self.war, list(self.engaged.values()), list(self.misses.values())
        if not war.table.recording:
            return
        if groups:
            self._tell_both(groups, misses)
        elif len(misses) == 1:
            war.tell(war.enemy, misses[0], "WP21.2", *self.misses)
        elif misses:
            war.tell(war.enemy, f"{len(misses)} fleets find no convoy.", "WP21.2", *self.misses, lines=misses)

    def _tell_both(self, groups: Sequence[Group], misses: Sequence[str]) -> None:
        war, places = self.war, dict.fromkeys(group.hex for group in groups)
        rule = "WP21.2" if self.attacks else "WP16.3"
        escorts = f" and {counted(self.escorts, 'escort')}" if self.escorts else ""
        toll = f"{counted(self.merchants, 'merchant point')}{escorts} in {counted(self.attacks, 'attack')}"
        if points := self.merchants * war.house.merchant_points:
            toll += f": {war.award(war.enemy, points)}"
        theirs = f"Your raiders sink {toll}." if self.attacks else "Aircraft attack your submarines."
        ours = f"As your convoys sail, they lose {toll}." if self.attacks else "Your aircraft hit submarines."
        if sunk := [group for group in groups if not group.strength]:
            theirs += f" {sinkings_words(war, groups)}"
            award = war.award(war.side, sum(war.house.rating(group).points for group in sunk))
            ours += f" The enemy loses {counted(len(sunk), 'group')}: {award}."
        alert = (war.enemy,) if sunk else ()
        war.tell(war.enemy, theirs, rule, *places, lines=[*self.to_raiders, *misses], alert=alert, priority=1)
        war.tell(war.side, ours, rule, *places, lines=self.to_convoys, priority=1)
