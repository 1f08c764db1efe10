"""A ship as the resolver sees it: its guns and its hull (SA7.2)."""

from typing import NamedTuple

from flagplot.systems.war_1898.scenario import House, ShipData


class Hull(NamedTuple):
    """A ship in the line. With no more than `crippled_at` hull boxes left it has only `crippled_guns`."""

    guns: int
    whole: int
    left: int
    crippled_at: int = 0
    crippled_guns: int = 0

    @classmethod
    def of(cls, house: House, data: ShipData, left: int) -> "Hull":
        """SA7.2: a crippled ship's share of its guns is rounded up."""
        crippled_guns = -(-data.guns * house.crippled_guns // 100)
        return cls(data.guns, data.hull, left, data.hull * house.crippled_at // 100, crippled_guns)

    @property
    def crippled(self) -> bool:
        return self.left <= self.crippled_at

    @property
    def fire(self) -> int:
        if not self.left:
            return 0
        return self.crippled_guns if self.crippled else self.guns


Line = tuple[Hull, ...]
